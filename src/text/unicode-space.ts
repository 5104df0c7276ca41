/** Finds the whitespace at the edges of UTF-8 text: Unicode's White_Space, ASCII's control characters and U+FEFF. */

import { Byte } from "../html/bytes.js";

/** `character` is three bytes, first byte highest. */
function isWideSpace(character: number): boolean {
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
function isNarrowSpace(character: number): boolean {
  return character === 0xc2a0 || character === 0xc285;
}

function threeBytes(view: DataView, start: number): number {
  return (view.getUint16(start) << 8) | view.getUint8(start + 2);
}

/** Where the text starts once its leading whitespace is gone. */
export function trimmedStart(view: DataView, start: number, end: number): number {
  let position = start;
  while (position < end) {
    const byte = view.getUint8(position);
    if (byte <= Byte.Space) position++;
    else if (byte <= Byte.LastAscii) break;
    else if (isNarrowSpace(view.getUint16(position))) position += 2;
    else if (byte >= 0xe0 && isWideSpace(threeBytes(view, position))) position += 3;
    else break;
  }
  return position;
}

/** Where the text ends once its trailing whitespace is gone. */
export function trimmedEnd(view: DataView, start: number, end: number): number {
  let position = end;
  while (position > start) {
    const byte = view.getUint8(position - 1);
    if (byte <= Byte.Space) position--;
    else if (byte <= Byte.LastAscii) break;
    else if (position - 2 >= start && isNarrowSpace(view.getUint16(position - 2))) position -= 2;
    else if (position - 3 >= start && isWideSpace(threeBytes(view, position - 3))) position -= 3;
    else break;
  }
  return position;
}
