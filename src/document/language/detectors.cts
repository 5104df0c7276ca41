/** The two detectors, each loaded on first use by a plain `require`, which is synchronous and which bundlers follow. */

import type { eld as Eld } from "eld/extrasmall" with { "resolution-mode": "import" };

let loadedEld: typeof Eld | undefined;

/** `#eld` is `eld/extrasmall` as the build has packed it, which loads in a quarter of the time. */
export function eld(): typeof Eld {
  loadedEld ??= require("#eld").eld as typeof Eld;
  return loadedEld;
}

export const franc = (): typeof import("franc") => require("franc");
