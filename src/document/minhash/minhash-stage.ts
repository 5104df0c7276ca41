/** The stage of `--minhash`. */

import type { Stage } from "../stage.js";
import { bandKeys } from "./band-keys.js";

export const minhashStage: Stage = {
  run(document, { plainText }) {
    document.minhash = bandKeys(plainText);
    return undefined;
  },
};
