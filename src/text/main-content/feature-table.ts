/** A page's features: for each a column with a byte for every block. */

import { viewOf, Word } from "../../html/bytes.js";
import * as scales from "./scales.js";

const { magnitude, share } = scales;

export const MOST_FEATURES = 256;
const FINE_BITS = 7;

export class FeatureTable {
  bytes = new Uint8Array(0);
  view: DataView = viewOf(this.bytes);
  rows = 0;
  /** The distance between columns: whole words, so that trees can test four blocks at once. */
  stride = 0;
  columns = 0;

  begin(rows: number): void {
    this.rows = rows;
    this.stride = (rows + 3) & ~3;
    this.columns = 0;
    if (this.bytes.length < this.stride * MOST_FEATURES) {
      this.bytes = new Uint8Array(this.stride * MOST_FEATURES);
      this.view = viewOf(this.bytes);
    }
    this.bytes.fill(0, 0, this.stride * MOST_FEATURES);
  }

  /** Adds columns of zeros, and returns where the first starts. */
  add(count = 1): number {
    this.columns += count;
    return (this.columns - count) * this.stride;
  }

  addMagnitudes(counts: Int32Array): number {
    const { bytes, rows } = this;
    const at = this.add();
    for (let row = 0; row < rows; row++) bytes[at + row] = magnitude(counts[row]);
    return at;
  }

  addShares(parts: Int32Array, wholes: Int32Array, scale = 1): number {
    const { bytes, rows } = this;
    const at = this.add();
    for (let row = 0; row < rows; row++) bytes[at + row] = share(parts[row] * scale, wholes[row]);
    return at;
  }

  addSharesOf(parts: Int32Array, whole: number): void {
    const { bytes, rows } = this;
    const at = this.add();
    for (let row = 0; row < rows; row++) bytes[at + row] = share(parts[row], whole);
  }

  addValues(values: Int32Array): number {
    const { bytes, rows } = this;
    const at = this.add();
    for (let row = 0; row < rows; row++) bytes[at + row] = values[row];
    return at;
  }

  /** The value of each block's container or group. */
  addLookedUp(values: Int32Array, indexes: Int32Array): void {
    const { bytes, rows } = this;
    const at = this.add();
    for (let row = 0; row < rows; row++) bytes[at + row] = values[indexes[row]];
  }

  addForAncestors(values: Int32Array, ancestors: Int32Array[]): void {
    for (const level of ancestors) this.addLookedUp(values, level);
  }

  /** Another column's values for the block before, and for the block after. */
  addNeighbours(source: number): void {
    const { bytes, rows } = this;
    bytes.copyWithin(this.add() + 1, source, source + rows - 1);
    bytes.copyWithin(this.add(), source + 1, source + rows);
  }

  /** A value of the whole page. It is coarse, or trees would learn single pages by it. */
  addConstant(value: number): void {
    const at = this.add();
    this.fill(at, at + this.stride, value & ~FINE_BITS);
  }

  /** Most runs are too short for a call into the runtime to pay. */
  fill(start: number, end: number, value: number): void {
    const { bytes, view } = this;
    const four = Math.imul(value, Word.Ones);
    let at = start;
    for (; at + 4 <= end; at += 4) view.setInt32(at, four, true);
    while (at < end) bytes[at++] = value;
  }

  /** Where the column of the lowest of `bits` starts, among columns that have one for each bit. */
  columnOf(firstColumn: number, bits: number): number {
    return firstColumn + (31 - Math.clz32(bits & -bits)) * this.stride;
  }

  /** Sets a value for some blocks, in the column of each bit. */
  mark(firstColumn: number, bits: number, first: number, end: number, value: number): void {
    for (let rest = bits; rest !== 0; rest &= rest - 1) {
      const at = this.columnOf(firstColumn, rest);
      this.fill(at + first, at + end, value);
    }
  }

  markOne(firstColumn: number, bits: number, block: number, value: number): void {
    for (let rest = bits; rest !== 0; rest &= rest - 1) this.bytes[this.columnOf(firstColumn, rest) + block] = value;
  }
}
