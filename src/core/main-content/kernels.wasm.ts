/** The loops of `kernels.ts` in SIMD. Each checks its bounds once, before it starts. */

import { splat } from "../target.js";
import { TOP } from "./scales.js";
import { DEPTH, Forest, LANES, LEAVES, MOST_FEATURES, wholeLanes } from "./trees.js";

/** All ones in the first `count` lanes. */
function firstLanes(count: i32): v128 {
  return i8x16.gt_s(splat(min(count, LANES)), i8x16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15));
}

function isInRange(bytes: v128, lowest: i32, highest: i32): v128 {
  return i8x16.le_u(i8x16.sub(bytes, splat(lowest)), splat(highest - lowest));
}

/** How many of the first `count` lanes are set. */
function countLanes(marks: v128, count: i32): i32 {
  return popcnt(i8x16.bitmask(marks) & ((1 << min(count, LANES)) - 1));
}

/** @inline */
export function sizeOfText(start: i32, end: i32): i32 {
  let size = 0;
  for (let position = start; position < end; position += LANES) {
    const bytes = v128.load(position);
    const left = end - position;
    size += countLanes(i8x16.gt_s(bytes, splat(0x20)), left);
    if (i8x16.bitmask(bytes) === 0) continue;
    size += countLanes(isInRange(bytes, 0xc0, 0xff), left);
    size += countLanes(isInRange(bytes, 0xe3, 0xed), left) + countLanes(isInRange(bytes, 0xe4, 0xe9), left);
  }
  return size;
}

/** @inline */
export function countInRange(lowest: i32, highest: i32, start: i32, end: i32): i32 {
  let count = 0;
  for (let position = start; position < end; position += LANES) {
    count += countLanes(isInRange(v128.load(position), lowest, highest), end - position);
  }
  return count;
}

/** Most runs are too short for `memory.fill` to pay. */
export function fillBytes(bytes: Uint8Array, start: i32, end: i32, value: i32): void {
  assert(start >= 0 && end + LANES <= bytes.length);
  for (let at = start; at < end; at += LANES) {
    const address = bytes.dataStart + at;
    v128.store(address, v128.bitselect(splat(value), v128.load(address), firstLanes(end - at)));
  }
}

function assertColumnFits(bytes: Uint8Array, at: i32, rows: i32, source: Int32Array): void {
  const reach = wholeLanes(rows);
  assert(at >= 0 && at + reach <= bytes.length && reach <= source.length);
}

function loadFour(values: Int32Array, row: i32): v128 {
  return v128.load(values.dataStart + (row << 2));
}

/** Stores four values as bytes, none above `TOP`. */
function storeFour(bytes: Uint8Array, at: i32, values: v128): void {
  const halves = i16x8.narrow_i32x4_s(values, values);
  v128.store32_lane(bytes.dataStart + at, i8x16.min_u(i8x16.narrow_i16x8_u(halves, halves), splat(TOP)), 0);
}

export function writeValues(bytes: Uint8Array, at: i32, rows: i32, values: Int32Array): void {
  assertColumnFits(bytes, at, rows, values);
  for (let row = 0; row < rows; row += 4) storeFour(bytes, at + row, loadFour(values, row));
}

/** A magnitude is a float's exponent and the first two bits of its fraction, counted from 4. */
export function writeMagnitudes(bytes: Uint8Array, at: i32, rows: i32, counts: Int32Array): void {
  assertColumnFits(bytes, at, rows, counts);
  const ofFour = i32x4.splat(reinterpret<i32>(4 as f32) >> 21);
  for (let row = 0; row < rows; row += 4) {
    const floats = f32x4.convert_i32x4_s(i32x4.add(loadFour(counts, row), i32x4.splat(4)));
    storeFour(bytes, at + row, i32x4.sub(i32x4.shr_u(floats, 21), ofFour));
  }
}

/** `share` for the two low lanes, in the same steps, so that it rounds alike. */
function twoShares(parts: v128, scale: f64, wholes: v128): v128 {
  const scaled = f64x2.mul(f64x2.splat(62), f64x2.mul(f64x2.convert_low_i32x4_s(parts), f64x2.splat(scale)));
  const quotients = f64x2.div(scaled, f64x2.add(f64x2.convert_low_i32x4_s(wholes), f64x2.splat(1e-3)));
  return i32x4.trunc_sat_f64x2_s_zero(f64x2.add(quotients, f64x2.splat(0.99999)));
}

function highHalf(values: v128): v128 {
  return i64x2.shuffle(values, values, 1, 1);
}

/** @inline */
function fourShares(parts: v128, scale: f64, wholes: v128): v128 {
  return i64x2.shuffle(twoShares(parts, scale, wholes), twoShares(highHalf(parts), scale, highHalf(wholes)), 0, 2);
}

export function writeShares(
  bytes: Uint8Array,
  at: i32,
  rows: i32,
  parts: Int32Array,
  scale: f64,
  wholes: Int32Array,
): void {
  assertColumnFits(bytes, at, rows, parts);
  assertColumnFits(bytes, at, rows, wholes);
  for (let row = 0; row < rows; row += 4) {
    storeFour(bytes, at + row, fourShares(loadFour(parts, row), scale, loadFour(wholes, row)));
  }
}

export function writeSharesOf(bytes: Uint8Array, at: i32, rows: i32, parts: Int32Array, whole: i32): void {
  assertColumnFits(bytes, at, rows, parts);
  for (let row = 0; row < rows; row += 4)
    storeFour(bytes, at + row, fourShares(loadFour(parts, row), 1, i32x4.splat(whole)));
}

export function writeLookedUp(bytes: Uint8Array, at: i32, rows: i32, values: Int32Array, indexes: Int32Array): void {
  assertColumnFits(bytes, at, rows, indexes);
  const to = bytes.dataStart + at;
  const from = indexes.dataStart;
  const table = values.dataStart;
  const length = values.length as u32;
  for (let row = 0; row < rows; row++) {
    const index = load<u32>(from + (row << 2));
    assert(index < length);
    store<u8>(to + row, load<i32>(table + (index << 2)));
  }
}

/** @inline */
export function markWithin(limit: i32, values: Int32Array, row: i32): i32 {
  assert(row >= 0 && row + LANES <= values.length);
  let beyond = 0;
  for (let lane = 0; lane < LANES; lane += 4) {
    beyond |= i32x4.bitmask(i32x4.gt_s(i32x4.abs(loadFour(values, row + lane)), i32x4.splat(limit))) << lane;
  }
  return beyond ^ 0xffff;
}

/** Adds those of four amounts that have a bit in `lanes`. @inline */
function addFour(values: Int32Array, row: i32, amounts: v128, lanes: i32): void {
  const isLeftOut = i32x4.eq(v128.and(i32x4.splat(lanes), i32x4(1, 2, 4, 8)), i32x4.splat(0));
  v128.store(values.dataStart + (row << 2), i32x4.add(loadFour(values, row), v128.andnot(amounts, isLeftOut)));
}

/** All ones for each block that answers no at a level. `rows` is the blocks' address in the first column. @inline */
function isBelow(splits: usize, level: i32, rows: usize, stride: i32): v128 {
  const values = v128.load(rows + (load<u8>(splits + level * 2) as i32) * stride);
  return i8x16.gt_s(v128.load8_splat(splits + level * 2 + 1), values);
}

/** Doubles each index and adds a bit that is set for no. */
function withBit(indexes: v128, no: v128): v128 {
  return i8x16.sub(i8x16.add(indexes, indexes), no);
}

/** One of two vectors of leaves, by a level's answers. @inline */
function eitherLeaves(leaves: usize, indexes: v128, no: v128): v128 {
  return v128.bitselect(i8x16.swizzle(v128.load(leaves), indexes), i8x16.swizzle(v128.load(leaves, 16), indexes), no);
}

/** Four levels pick a leaf in each of four vectors, and the other two pick the vector. */
export function addTrees(
  forest: Forest,
  first: i32,
  end: i32,
  features: Uint8Array,
  stride: i32,
  row: i32,
  lanes: i32,
  odds: Int32Array,
): void {
  assert(first >= 0 && end * LEAVES <= forest.leaves.length && end * DEPTH * 2 <= forest.splits.length);
  assert(row >= 0 && row + LANES <= stride && stride * MOST_FEATURES <= features.length && stride <= odds.length);
  const rows = features.dataStart + row;
  let splits = forest.splits.dataStart + first * DEPTH * 2;
  let leaves = forest.leaves.dataStart + first * LEAVES;
  let low = i16x8.splat(0);
  let high = low;
  for (let tree = first; tree < end; tree++, splits += DEPTH * 2, leaves += LEAVES) {
    let indexes = i8x16.neg(isBelow(splits, 3, rows, stride));
    indexes = withBit(indexes, isBelow(splits, 2, rows, stride));
    indexes = withBit(indexes, isBelow(splits, 1, rows, stride));
    // A leaf's number has its bits set for yes.
    indexes = v128.xor(withBit(indexes, isBelow(splits, 0, rows, stride)), splat(15));
    const fifth = isBelow(splits, 4, rows, stride);
    const sixth = isBelow(splits, 5, rows, stride);
    const values = v128.bitselect(
      eitherLeaves(leaves, indexes, fifth),
      eitherLeaves(leaves + 32, indexes, fifth),
      sixth,
    );
    low = i16x8.add(low, i16x8.extend_low_i8x16_s(values));
    high = i16x8.add(high, i16x8.extend_high_i8x16_s(values));
  }
  addFour(odds, row, i32x4.extend_low_i16x8_s(low), lanes);
  addFour(odds, row + 4, i32x4.extend_high_i16x8_s(low), lanes >> 4);
  addFour(odds, row + 8, i32x4.extend_low_i16x8_s(high), lanes >> 8);
  addFour(odds, row + 12, i32x4.extend_high_i16x8_s(high), lanes >> 12);
}
