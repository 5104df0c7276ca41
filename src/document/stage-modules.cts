/** Each stage's code, loaded on first use by a plain `require`, which is synchronous and which bundlers follow. */

export const metadata = (): typeof import("./metadata/metadata-stage.js") => require("./metadata/metadata-stage.js");
export const filters = (): typeof import("./filter-stage.js") => require("./filter-stage.js");
export const minhash = (): typeof import("./minhash/minhash-stage.js") => require("./minhash/minhash-stage.js");
