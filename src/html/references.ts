/** Character references in text: where one may end, and the UTF-8 that it stands for. */

import { decodeHTML } from "entities/decode";
import { ByteCache } from "./byte-cache.js";
import { Byte, isDigit, isLetter, viewOfString } from "./bytes.js";

/** No named reference is longer. Only a number can be, through leading zeros. */
const LONGEST_NAME = 33;

/** The end of the longest run after the `&` at `start` that could belong to a reference. */
export function findReferenceEnd(view: DataView, start: number, end: number): number {
  const isNumeric = start + 1 < end && view.getUint8(start + 1) === Byte.Hash;
  const limit = isNumeric ? end : Math.min(end, start + LONGEST_NAME);
  for (let position = isNumeric ? start + 2 : start + 1; position < limit; position++) {
    const byte = view.getUint8(position);
    if (!isLetter(byte) && !isDigit(byte)) return byte === Byte.Semicolon ? position + 1 : position;
  }
  return limit;
}

/** Maps each such run to its text. A run that is no reference maps to itself. */
export function createReferenceDecoder(keepsInvalid: boolean): ByteCache<DataView> {
  return new ByteCache((written) => {
    const decoded = decodeHTML(written);
    const isInvalid = decoded.startsWith("\ufffd") && !/^&#(0*65533(?!\d)|x0*fffd(?![\da-f]))/i.test(written);
    return viewOfString(isInvalid && keepsInvalid ? written : decoded);
  });
}
