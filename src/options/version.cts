/** The version of this package. */

import { createRequire } from "node:module";

export const VERSION: string = createRequire(import.meta.url)("corpus-extract/package.json").version;
