/** What the core exports for the stages that read a finished text. Their tables are made on first use. */

import { ByteBuffer } from "./bytes/byte-buffer.js";
import { KEYS_BYTES, Sketch } from "./minhash/sketch.js";
import { Words } from "./minhash/words.js";
import { Count } from "./quality/count.js";
import { Counter } from "./quality/counter.js";
import { Script } from "./quality/traits.js";
import { hashBytes } from "./tokens/hashing.js";

const text = new ByteBuffer();
let counter: Counter | null = null;
let words: Words | null = null;

/** Returns where the host is to write a text of this length, for one call of `tokenizeText` or `sketchText`. */
export function prepareText(length: i32): i32 {
  text.clear();
  text.reserve(length + KEYS_BYTES);
  text.length = length;
  return text.start;
}

export function tokenizeText(): Script {
  if (counter === null) counter = new Counter();
  return (counter as Counter).read(text.start, text.end);
}

/** In the text that was last tokenized. */
export function countInText(what: Count, runLength: i32): i32 {
  return (counter as Counter).count(what, runLength);
}

/** Returns where the band keys are: 14, of 8 bytes each. */
export function sketchText(): i32 {
  if (words === null) words = new Words(new Sketch());
  const reader = words as Words;
  reader.sketch.begin();
  // Numbers and punctuation alone would all fold to the same, so such a text is a copy only of the very same text.
  if (!reader.read(text.start, text.end)) {
    reader.sketch.begin();
    reader.sketch.addWord(hashBytes(text.start, text.end));
  }
  reader.sketch.writeKeys(text.start);
  return text.start;
}
