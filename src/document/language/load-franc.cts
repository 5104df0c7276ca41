/** Loads franc on first use, by a plain `require`, which is synchronous and which bundlers follow. */

export const franc = (): typeof import("franc") => require("franc");
