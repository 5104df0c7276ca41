/** The MinHash band keys of a text, which the core works out. */

import type { Target } from "../../extractor/target.js";
import { readInCore } from "../core-text.js";

const BANDS = 14;
const KEY_DIGITS = 16;

/** Each is 16 hexadecimal digits. Two texts that share one are taken for copies. */
export function bandKeys(text: Uint8Array, target: Target = "webassembly"): string[] {
  const digits = readInCore(text, target, ({ sketchText }, core) => {
    const start = sketchText();
    return core.bytes.toString("hex", start, start + (BANDS * KEY_DIGITS) / 2);
  });
  const keys: string[] = [];
  for (let start = 0; start < digits.length; start += KEY_DIGITS) keys.push(digits.slice(start, start + KEY_DIGITS));
  return keys;
}
