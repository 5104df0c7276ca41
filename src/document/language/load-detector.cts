/** Loads the detector on first use, by a plain `require`, which is synchronous and which bundlers follow. */

export const detector = (): typeof import("./detect-language.js") => require("./detect-language.js");
