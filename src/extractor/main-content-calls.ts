/** What the core's main content asks of the host: the trained model, and an article that is only in JSON-LD. */

import type { CoreAccess } from "./core-access.js";
import { articleMarkup } from "./json-ld.js";
import storedModel from "./main-content-model.cjs";

export function mainContentCalls(core: CoreAccess): typeof import("../core/main-content/host.js") {
  return {
    readForest(index) {
      const forest = storedModel().forests.at(index);
      const parts = forest === undefined ? [] : [forest.splits, forest.leaves];
      core.reply(Buffer.concat(parts.map((part) => Buffer.from(part, "base64"))));
    },
    readLinkedArticle(start, end, leastSize, hasHeadline) {
      core.reply(articleMarkup(core.string(start, end).split("\0"), leastSize, hasHeadline));
    },
  };
}
