/** The trained model: a forest for each pass, stored in `model.json` and read on first use. */

import { createRequire } from "node:module";
import type { Forest } from "./forest.js";
import type stored from "./model.json";

export type StoredModel = typeof stored;

export function decodeModel({ passes }: StoredModel): Forest[] {
  return passes.map(({ splits, leaves }) => ({
    splits: new Uint8Array(Buffer.from(splits, "base64")),
    leaves: new Int8Array(Buffer.from(leaves, "base64")),
  }));
}

export function shippedModel(): Forest[] {
  return decodeModel(createRequire(import.meta.url)("./model.json"));
}
