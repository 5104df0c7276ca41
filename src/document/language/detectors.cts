/** The two detectors, each loaded on first use by a plain `require`, which is synchronous and which bundlers follow. */

/** `#eld` is `eld/extrasmall` as the build has packed it, which loads in a quarter of the time. */
export const eld = (): typeof import("eld/extrasmall", { with: { "resolution-mode": "import" }}) => require("#eld");
export const franc = (): typeof import("franc") => require("franc");
