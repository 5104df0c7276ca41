/** The stage of `--minhash`. */

import type { Stage } from "../stages.js";
import { bandKeys } from "./band-keys.js";

export const minhashStage: Stage = {
  run(document, { plainText }) {
    document.minhash = bandKeys(plainText);
    return undefined;
  },
};
