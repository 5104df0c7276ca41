/** A page's features: for each a column with a byte for every block. */

import { ctz } from "../target.js";
import { fillBytes, writeLookedUp, writeMagnitudes, writeShares, writeSharesOf, writeValues } from "./kernels.js";
import { LANES, MOST_FEATURES, wholeLanes } from "./trees.js";

const FINE_BITS: i32 = 7;

export class FeatureTable {
  bytes: Uint8Array = new Uint8Array(0);
  rows: i32 = 0;
  /** The distance between columns: whole groups of `LANES`. What stands past the last row means nothing. */
  stride: i32 = 0;
  columns: i32 = 0;

  begin(rows: i32): void {
    this.rows = rows;
    this.stride = wholeLanes(rows);
    this.columns = 0;
    const size = this.stride * MOST_FEATURES + LANES;
    if (this.bytes.length < size) this.bytes = new Uint8Array(size);
    else this.bytes.fill(0, 0, size);
  }

  /** Takes away the columns from this one on. */
  truncate(columns: i32): void {
    this.fill(columns * this.stride, this.columns * this.stride, 0);
    this.columns = columns;
  }

  /** Adds columns of zeros, and returns where the first starts. */
  add(count: i32 = 1): i32 {
    this.columns += count;
    return (this.columns - count) * this.stride;
  }

  /** None may be above `TOP`. */
  addValues(values: Int32Array): i32 {
    const at = this.add();
    writeValues(this.bytes, at, this.rows, values);
    return at;
  }

  addMagnitudes(counts: Int32Array): i32 {
    const at = this.add();
    writeMagnitudes(this.bytes, at, this.rows, counts);
    return at;
  }

  addShares(parts: Int32Array, wholes: Int32Array, scale: f64 = 1): i32 {
    const at = this.add();
    writeShares(this.bytes, at, this.rows, parts, scale, wholes);
    return at;
  }

  addSharesOf(parts: Int32Array, whole: i32): void {
    writeSharesOf(this.bytes, this.add(), this.rows, parts, whole);
  }

  /** The value of each block's container or group. */
  addLookedUp(values: Int32Array, indexes: Int32Array): void {
    writeLookedUp(this.bytes, this.add(), this.rows, values, indexes);
  }

  addForAncestors(values: Int32Array, ancestors: Int32Array[]): void {
    for (let level = 0; level < ancestors.length; level++) this.addLookedUp(values, ancestors[level]);
  }

  /** Another column's values for the block before, and for the block after. */
  addNeighbours(source: i32): void {
    this.bytes.copyWithin(this.add() + 1, source, source + this.rows - 1);
    this.bytes.copyWithin(this.add(), source + 1, source + this.rows);
  }

  /** A value of the whole page. It is coarse, or trees would learn single pages by it. */
  addConstant(value: i32): void {
    const at = this.add();
    this.fill(at, at + this.rows, value & ~FINE_BITS);
  }

  fill(start: i32, end: i32, value: i32): void {
    fillBytes(this.bytes, start, end, value);
  }

  /** Where the column of the lowest of `bits` starts, among columns that have one for each bit. */
  columnOf(firstColumn: i32, bits: i32): i32 {
    return firstColumn + ctz(bits) * this.stride;
  }

  /** Sets a value for some blocks, in the column of each bit. */
  mark(firstColumn: i32, bits: i32, first: i32, end: i32, value: i32): void {
    for (let rest = bits; rest !== 0; rest &= rest - 1) {
      const at = this.columnOf(firstColumn, rest);
      this.fill(at + first, at + end, value);
    }
  }

  markOne(firstColumn: i32, bits: i32, block: i32, value: i32): void {
    for (let rest = bits; rest !== 0; rest &= rest - 1) this.bytes[this.columnOf(firstColumn, rest) + block] = value;
  }
}
