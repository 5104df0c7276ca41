/** Finds the whitespace at the edges of UTF-8 text: Unicode's White_Space, ASCII's control characters and U+FEFF. */

import { byteAt } from "../target.js";
import { Byte } from "./ascii.js";

/** `character` is three bytes, first byte highest. */
function isWideSpace(character: i32): boolean {
  return (
    (character >= 0xe28080 && character <= 0xe2808a) || // en quad to hair space
    character === 0xe38080 || // ideographic space
    character === 0xe280af || // narrow no-break space
    character === 0xe280a8 || // line separator
    character === 0xe280a9 || // paragraph separator
    character === 0xe2819f || // medium mathematical space
    character === 0xe19a80 || // Ogham space mark
    character === 0xefbbbf // byte order mark, left behind by each file that a server joined into the page
  );
}

/** No-break space or next line. */
function isNarrowSpace(character: i32): boolean {
  return character === 0xc2a0 || character === 0xc285;
}

function twoBytes(start: i32): i32 {
  return (byteAt(start) << 8) | byteAt(start + 1);
}

function threeBytes(start: i32): i32 {
  return (twoBytes(start) << 8) | byteAt(start + 2);
}

/** Where the text starts once its leading whitespace is gone. */
export function trimmedStart(start: i32, end: i32): i32 {
  let position = start;
  while (position < end) {
    const byte = byteAt(position);
    if (byte <= Byte.Space) position++;
    else if (byte <= Byte.LastAscii) break;
    else if (isNarrowSpace(twoBytes(position))) position += 2;
    else if (byte >= 0xe0 && isWideSpace(threeBytes(position))) position += 3;
    else break;
  }
  return position;
}

/** Where the text ends once its trailing whitespace is gone. */
export function trimmedEnd(start: i32, end: i32): i32 {
  let position = end;
  while (position > start) {
    const byte = byteAt(position - 1);
    if (byte <= Byte.Space) position--;
    else if (byte <= Byte.LastAscii) break;
    else if (position - 2 >= start && isNarrowSpace(twoBytes(position - 2))) position -= 2;
    else if (position - 3 >= start && isWideSpace(threeBytes(position - 3))) position -= 3;
    else break;
  }
  return position;
}
