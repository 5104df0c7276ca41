/** The version of this package. A bundler follows a plain `require`, which spares each start the search for the file. */

export const VERSION: string = require("corpus-extract/package.json").version;
