/**
 * Memory access, integer arithmetic and byte searches, for the core as JavaScript. `target.wasm.ts` takes its place in
 * WebAssembly. A search returns `end` when it finds nothing.
 */

/** Bytes after each allocation that may be read, so that a wide step needs no special last one. */
const PADDING = 64;
const LARGEST_MEMORY = 2 ** 31 - 1;
/** Past this distance, the runtime's own search or copy repays the cost of calling it. */
const NEAR = 32;
const SPACE = 0x20;
const DOUBLE_QUOTE = 0x22;
const DASH = 0x2d;
const LESS_THAN = 0x3c;

let bytes = Buffer.alloc(1 << 20);
let view = new DataView(bytes.buffer);
let top = PADDING;

/** Stands in for the memory that a WebAssembly instance exports. */
export const memory = {
  get buffer(): ArrayBuffer {
    return bytes.buffer;
  },
};

export function allocate(size: i32): i32 {
  const start = top;
  const end = start + ((size + PADDING + 15) & ~15);
  if (end < start || end > LARGEST_MEMORY) throw new RangeError("out of memory");
  if (end > bytes.length) {
    const larger = Buffer.alloc(Math.min(end * 2, LARGEST_MEMORY));
    bytes.copy(larger, 0, 0, top);
    bytes = larger;
    view = new DataView(bytes.buffer);
  }
  top = end;
  return start;
}

/** Buffers double, so what they leave behind is less than what they hold, and goes with the instance. */
export function release(_start: i32): void {}

export function collectGarbage(): void {}

export const byteAt = (at: i32): i32 => view.getUint8(at);
/** Two and four bytes, the first one lowest. */
export const pairAt = (at: i32): i32 => view.getUint16(at, true);
export const wordAt = (at: i32): i32 => view.getInt32(at, true);
export const setByte = (at: i32, byte: i32): void => view.setUint8(at, byte);
export const setWord = (at: i32, word: i32): void => view.setInt32(at, word, true);

/** Sets four items in a row, with one check of the bounds. */
export function setFour(array: Int32Array, at: i32, first: i32, second: i32, third: i32, fourth: i32): void {
  array[at] = first;
  array[at + 1] = second;
  array[at + 2] = third;
  array[at + 3] = fourth;
}

/** The ranges may overlap. */
export function moveBytes(to: i32, from: i32, count: i32): void {
  bytes.copyWithin(to, from, from + count);
}

/** The ranges must not overlap, and up to 32 bytes after the copy may be overwritten. */
export function copyBytes(to: i32, from: i32, count: i32): void {
  if (count > NEAR * 4) moveBytes(to, from, count);
  else for (let offset = 0; offset < count; offset += 4) setWord(to + offset, wordAt(from + offset));
}

/** Up to 16 bytes after them may be overwritten. */
export function repeatByte(to: i32, byte: i32, count: i32): void {
  for (let offset = 0; offset < count; offset += 4) setWord(to + offset, Math.imul(byte, 0x01010101));
}

export const imul: (one: i32, other: i32) => i32 = Math.imul;
export const clz: (bits: i32) => i32 = Math.clz32;
export const ctz = (bits: i32): i32 => (bits === 0 ? 32 : 31 - clz(bits & -bits));
export const divide = (dividend: i32, divisor: i32): i32 => (dividend / divisor) | 0;
/** For a value in the range of an `i32`. */
export const truncate = (value: f64): i32 => value | 0;

export function findByte(byte: i32, start: i32, end: i32): i32 {
  const near = Math.min(end, start + NEAR * 4);
  for (let at = start; at < near; at++) if (bytes[at] === byte) return at;
  const found = near < end ? bytes.subarray(near, end).indexOf(byte) : -1;
  return found < 0 ? end : near + found;
}

/** Finds the second double quote. `start` is before `end`. */
export function findSecondQuote(start: i32, end: i32): i32 {
  return findByte(DOUBLE_QUOTE, findByte(DOUBLE_QUOTE, start, end) + 1, end);
}

/** Finds a `<` that has, two bytes on, a dash or this small letter in either case. Those bytes may lie past `end`. */
export function findTagOrComment(letter: i32, start: i32, end: i32): i32 {
  let at = findByte(LESS_THAN, start, end);
  while (at < end && (bytes[at + 2] | SPACE) !== letter && bytes[at + 2] !== DASH)
    at = findByte(LESS_THAN, at + 1, end);
  return at;
}

export function findEither(one: i32, other: i32, start: i32, end: i32): i32 {
  for (let at = start; at < end; at++) if (bytes[at] === one || bytes[at] === other) return at;
  return end;
}

/** Finds a byte that is not above `limit`. */
export function findUpTo(limit: i32, start: i32, end: i32): i32 {
  for (let at = start; at < end; at++) if (bytes[at] <= limit) return at;
  return end;
}

/** Finds `<`, `=`, `>` or `?`, which differ only in their two lowest bits. */
export function findPunctuation(start: i32, end: i32): i32 {
  for (let at = start; at < end; at++) if ((bytes[at] | 3) === 0x3f) return at;
  return end;
}

/** Skips spaces and control characters. */
export function skipBlanks(start: i32, end: i32): i32 {
  for (let at = start; at < end; at++) if (bytes[at] > SPACE) return at;
  return end;
}

/** Skips ASCII whitespace. */
export function skipWhitespace(start: i32, end: i32): i32 {
  for (let at = start; at < end; at++) {
    const byte = bytes[at];
    if (byte !== SPACE && (byte < 0x09 || byte > 0x0d || byte === 0x0b)) return at;
  }
  return end;
}

/**
 * Copies up to the first control character or second space in a row, and returns the count. Up to 16 bytes after the
 * copy may be overwritten.
 */
export function copyProse(to: i32, start: i32, end: i32, followsSpace: boolean): i32 {
  let lowest = followsSpace ? SPACE + 1 : SPACE;
  let count = 0;
  for (; start + count < end; count++) {
    const byte = bytes[start + count];
    if (byte < lowest) break;
    bytes[to + count] = byte;
    lowest = byte === SPACE ? SPACE + 1 : SPACE;
  }
  return count;
}

/** The same, up to the first byte that is not ASCII. */
export function copyAscii(to: i32, start: i32, end: i32): i32 {
  let count = 0;
  for (; start + count < end && bytes[start + count] < 0x80; count++) bytes[to + count] = bytes[start + count];
  return count;
}

/** The same, up to the first byte that JSON escapes: a control character, a double quote or a backslash. */
export function copyUnescaped(to: i32, start: i32, end: i32): i32 {
  let count = 0;
  for (; start + count < end; count++) {
    const byte = bytes[start + count];
    if (byte < SPACE || byte === DOUBLE_QUOTE || byte === 0x5c) break;
    bytes[to + count] = byte;
  }
  return count;
}

/** A bit for each blank among the first 32 bytes, the first one lowest. */
export function markBlanks(start: i32, end: i32): i32 {
  let marks = 0;
  for (let at = Math.min(end, start + 32) - 1; at >= start; at--) marks = (marks << 1) | Number(bytes[at] <= SPACE);
  return marks;
}

/** A bit for each of the 16 bytes from `at` on that is `second` and follows a letter, in either case. */
export function markPairs(lowerCase: i32, second: i32, at: i32): i32 {
  let marks = 0;
  for (let index = 0; index < 16; index++) {
    if (bytes[at + index] === second && (bytes[at + index - 1] | SPACE) === lowerCase) marks |= 1 << index;
  }
  return marks;
}

export function equalBytes(one: i32, other: i32, count: i32): boolean {
  let offset = 0;
  for (; offset + 4 <= count; offset += 4) if (wordAt(one + offset) !== wordAt(other + offset)) return false;
  for (; offset < count; offset++) if (byteAt(one + offset) !== byteAt(other + offset)) return false;
  return true;
}
