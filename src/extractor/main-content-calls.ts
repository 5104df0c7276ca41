/** What the core's main content asks of the host: the trained model. */

import type { CoreAccess } from "./core-access.js";
import storedModel from "./main-content-model.cjs";

export function mainContentCalls(core: CoreAccess): typeof import("../core/main-content/host.js") {
  return {
    readForest(pass) {
      const forest = storedModel().passes.at(pass);
      const parts = forest === undefined ? [] : [forest.splits, forest.leaves];
      core.reply(Buffer.concat(parts.map((part) => Buffer.from(part, "base64"))));
    },
  };
}
