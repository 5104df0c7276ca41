/** The functions of `target.ts`, which has their contracts, for WebAssembly. Searches take 16 or 32 bytes in a step. */

const PADDING = 64;
/** Past this length, `memory.copy` repays the cost of leaving the module. */
const SHORT_COPY = 256;
const SPACE = 0x20;
const DOUBLE_QUOTE = 0x22;
const DASH = 0x2d;
const LESS_THAN = 0x3c;

/** Each byte 16 times over. V8 builds a constant vector anew at each use, in three steps where a load takes one. */
const SPLATS = memory.data(256 * 16, 16);
for (let byte = 0; byte < 256; byte++) v128.store(SPLATS + byte * 16, i8x16.splat(byte as i8));

export function allocate(size: i32): i32 {
  return heap.alloc(size + PADDING) as i32;
}

export function release(start: i32): void {
  heap.free(start);
}

export function collectGarbage(): void {
  __collect();
}

export function byteAt(at: i32): i32 {
  return load<u8>(at) as i32;
}

export function pairAt(at: i32): i32 {
  return load<u16>(at) as i32;
}

export function wordAt(at: i32): i32 {
  return load<i32>(at);
}

export function setByte(at: i32, byte: i32): void {
  store<u8>(at, byte);
}

export function setWord(at: i32, word: i32): void {
  store<i32>(at, word);
}

/** @inline */
export function setFour(array: Int32Array, at: i32, first: i32, second: i32, third: i32, fourth: i32): void {
  if ((at as u32 as u64) + 4 > (array.length as u64)) unreachable();
  const address = array.dataStart + (at as usize) * 4;
  store<i32>(address, first);
  store<i32>(address, second, 4);
  store<i32>(address, third, 8);
  store<i32>(address, fourth, 12);
}

export function moveBytes(to: i32, from: i32, count: i32): void {
  memory.copy(to, from, count);
}

export function copyBytes(to: i32, from: i32, count: i32): void {
  if (count > SHORT_COPY) memory.copy(to, from, count);
  else {
    let offset = 0;
    do {
      v128.store(to + offset, v128.load(from + offset));
      v128.store(to + offset, v128.load(from + offset, 16), 16);
      offset += 32;
    } while (offset < count);
  }
}

/** @inline */
export function repeatByte(to: i32, byte: i32, count: i32): void {
  const bytes = splat(byte);
  v128.store(to, bytes);
  for (let offset = 16; offset < count; offset += 16) v128.store(to + offset, bytes);
}

export function imul(one: i32, other: i32): i32 {
  return one * other;
}

export function clz(bits: i32): i32 {
  return i32.clz(bits);
}

export function ctz(bits: i32): i32 {
  return i32.ctz(bits);
}

export function divide(dividend: i32, divisor: i32): i32 {
  return dividend / divisor;
}

export function truncate(value: f64): i32 {
  return value as i32;
}

export function splat(byte: i32): v128 {
  return v128.load(((byte & 255) as usize) * 16, SPLATS);
}

function equalAt(at: i32, wanted: v128): v128 {
  return i8x16.eq(v128.load(at), wanted);
}

function eitherAt(at: i32, one: v128, other: v128): i32 {
  return i8x16.bitmask(v128.or(equalAt(at, one), equalAt(at, other)));
}

function upTo(bytes: v128, limit: i32): i32 {
  return i8x16.bitmask(i8x16.eq(i8x16.min_u(bytes, splat(limit)), bytes));
}

/** `matches` has a bit for each byte from `at` on. Those from `end` on do not count. */
function firstMatch(at: i32, matches: i32, end: i32): i32 {
  return min(at + ctz(matches), end);
}

export function findByte(byte: i32, start: i32, end: i32): i32 {
  const wanted = splat(byte);
  for (let at = start; at < end; at += 32) {
    const matches = i8x16.bitmask(equalAt(at, wanted)) | (i8x16.bitmask(equalAt(at + 16, wanted)) << 16);
    if (matches !== 0) return firstMatch(at, matches, end);
  }
  return end;
}

/** @inline */
function quotesAt(at: i32): u64 {
  const quote = splat(DOUBLE_QUOTE);
  const low = i8x16.bitmask(i8x16.eq(v128.load(at), quote)) | (i8x16.bitmask(i8x16.eq(v128.load(at, 16), quote)) << 16);
  const high =
    i8x16.bitmask(i8x16.eq(v128.load(at, 32), quote)) | (i8x16.bitmask(i8x16.eq(v128.load(at, 48), quote)) << 16);
  return (low as u32 as u64) | ((high as u64) << 32);
}

/** @inline */
export function findSecondQuote(start: i32, end: i32): i32 {
  let at = start;
  let quotes = quotesAt(at);
  if (quotes === 0) return findByte(DOUBLE_QUOTE, findByte(DOUBLE_QUOTE, start, end) + 1, end);
  for (quotes &= quotes - 1; quotes === 0; quotes = quotesAt(at)) {
    at += 64;
    if (at >= end) return end;
  }
  return min(at + (i64.ctz(quotes) as i32), end);
}

/** `findByte`, for a byte that is most often far away. */
function findFarByte(byte: i32, start: i32, end: i32): i32 {
  const wanted = splat(byte);
  let at = start;
  for (; at + 64 < end; at += 64) {
    const first = v128.or(equalAt(at, wanted), equalAt(at + 16, wanted));
    const second = v128.or(equalAt(at + 32, wanted), equalAt(at + 48, wanted));
    if (v128.any_true(v128.or(first, second))) break;
  }
  return findByte(byte, at, end);
}

/** @inline */
function tagsOrCommentsAt(at: i32, letters: v128): i32 {
  const thirds = v128.load(at, 2);
  const fits = v128.or(i8x16.eq(v128.or(thirds, splat(SPACE)), letters), i8x16.eq(thirds, splat(DASH)));
  return i8x16.bitmask(v128.and(equalAt(at, splat(LESS_THAN)), fits));
}

export function findTagOrComment(letter: i32, start: i32, end: i32): i32 {
  const letters = splat(letter);
  // Most scripts have no `<` before their end, and those that have one have many.
  for (let at = findFarByte(LESS_THAN, start, end); at < end; at += 32) {
    const matches = tagsOrCommentsAt(at, letters) | (tagsOrCommentsAt(at + 16, letters) << 16);
    if (matches !== 0) return firstMatch(at, matches, end);
  }
  return end;
}

export function findEither(one: i32, other: i32, start: i32, end: i32): i32 {
  const ones = splat(one);
  const others = splat(other);
  for (let at = start; at < end; at += 32) {
    const matches = eitherAt(at, ones, others) | (eitherAt(at + 16, ones, others) << 16);
    if (matches !== 0) return firstMatch(at, matches, end);
  }
  return end;
}

export function findUpTo(limit: i32, start: i32, end: i32): i32 {
  for (let at = start; at < end; at += 16) {
    const matches = upTo(v128.load(at), limit);
    if (matches !== 0) return firstMatch(at, matches, end);
  }
  return end;
}

/** @inline */
export function findPunctuation(start: i32, end: i32): i32 {
  for (let at = start; at < end; at += 16) {
    const matches = i8x16.bitmask(i8x16.eq(v128.or(v128.load(at), splat(3)), splat(0x3f)));
    if (matches !== 0) return firstMatch(at, matches, end);
  }
  return end;
}

export function skipBlanks(start: i32, end: i32): i32 {
  for (let at = start; at < end; at += 16) {
    const matches = upTo(v128.load(at), SPACE) ^ 0xffff;
    if (matches !== 0) return firstMatch(at, matches, end);
  }
  return end;
}

export function skipWhitespace(start: i32, end: i32): i32 {
  // No two whitespace bytes have the same low four bits, so those bits look up the one that a byte could be.
  const whitespace = i8x16(0x20, 0, 0, 0, 0, 0, 0, 0, 0, 0x09, 0x0a, 0, 0x0c, 0x0d, 0, 0);
  for (let at = start; at < end; at += 16) {
    const bytes = v128.load(at);
    const matches = i8x16.bitmask(i8x16.eq(i8x16.swizzle(whitespace, v128.and(bytes, splat(15))), bytes)) ^ 0xffff;
    if (matches !== 0) return firstMatch(at, matches, end);
  }
  return end;
}

/** @inline */
export function copyProse(to: i32, start: i32, end: i32, followsSpace: boolean): i32 {
  const length = end - start;
  let spaceBefore = followsSpace as i32;
  for (let count = 0; count < length; count += 16) {
    const bytes = v128.load(start + count);
    v128.store(to + count, bytes);
    const spaces = i8x16.bitmask(i8x16.eq(bytes, splat(SPACE)));
    const matches = upTo(bytes, SPACE - 1) | (spaces & ((spaces << 1) | spaceBefore));
    if (matches !== 0) return firstMatch(count, matches, length);
    spaceBefore = spaces >> 15;
  }
  return length;
}

export function copyAscii(to: i32, start: i32, end: i32): i32 {
  const length = end - start;
  for (let count = 0; count < length; count += 16) {
    const bytes = v128.load(start + count);
    v128.store(to + count, bytes);
    const matches = i8x16.bitmask(bytes);
    if (matches !== 0) return firstMatch(count, matches, length);
  }
  return length;
}

export function copyUnescaped(to: i32, start: i32, end: i32): i32 {
  const length = end - start;
  for (let count = 0; count < length; count += 16) {
    const bytes = v128.load(start + count);
    v128.store(to + count, bytes);
    const matches = upTo(bytes, SPACE - 1) | eitherAt(start + count, splat(DOUBLE_QUOTE), splat(0x5c));
    if (matches !== 0) return firstMatch(count, matches, length);
  }
  return length;
}

/** @inline */
export function markBlanks(start: i32, end: i32): i32 {
  const marks = upTo(v128.load(start), SPACE) | (upTo(v128.load(start, 16), SPACE) << 16);
  return marks & ((((1 as i64) << (min(end - start, 32) as i64)) - 1) as i32);
}

/** @inline */
export function markPairs(lowerCase: i32, second: i32, at: i32): i32 {
  const firsts = i8x16.eq(v128.or(v128.load(at - 1), splat(SPACE)), splat(lowerCase));
  return i8x16.bitmask(v128.and(firsts, equalAt(at, splat(second))));
}

export function equalBytes(one: i32, other: i32, count: i32): boolean {
  for (let offset = 0; offset < count; offset += 16) {
    const differences = i8x16.bitmask(equalAt(one + offset, v128.load(other + offset))) ^ 0xffff;
    if (differences !== 0) return offset + ctz(differences) >= count;
  }
  return true;
}
