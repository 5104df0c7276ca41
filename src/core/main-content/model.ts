/** The trained model, which the host hands over on first use. */

import { reply } from "../reply.js";
import { divide } from "../target.js";
import * as host from "./host.js";
import { DEPTH, Forest, LEAVES, Model } from "./trees.js";

let shipped: Model | null = null;

export function shippedModel(): Model {
  if (shipped !== null) return shipped as Model;
  const forests: Forest[] = [];
  for (host.readForest(0); reply.length > 0; host.readForest(forests.length)) {
    const trees = divide(reply.length, DEPTH * 2 + LEAVES);
    const splits = new Uint8Array(trees * DEPTH * 2);
    const leaves = new Int8Array(trees * LEAVES);
    for (let index = 0; index < splits.length; index++) splits[index] = reply.at(index);
    for (let index = 0; index < leaves.length; index++) leaves[index] = reply.at(splits.length + index);
    forests.push(new Forest(splits, leaves));
  }
  shipped = new Model(forests[0], forests.slice(1));
  return shipped as Model;
}
