/** Has the host read a tag that the core's own reader does not. */

import { reply } from "../reply.js";
import { wordAt } from "../target.js";
import { Attributes } from "./attributes.js";
import * as host from "./host.js";

/** What stands in for a position when nothing was read. */
export const enum Read {
  /** The bytes end inside the token. */
  Cut = -1,
  Irregular = -2,
}

/** Returns the position of the tag's `>`, or `Read.Cut`. */
export function readTagWithHost(attributes: Attributes, nameStart: i32, end: i32): i32 {
  const close = host.tokenizeTag(nameStart, end);
  if (close === Read.Cut) return close;
  attributes.clear();
  for (let at = reply.start + 4; at < reply.end; at += 16) {
    attributes.add(wordAt(at), wordAt(at + 4), wordAt(at + 8), wordAt(at + 12));
  }
  return close;
}
