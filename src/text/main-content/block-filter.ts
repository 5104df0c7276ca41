/** Passes on the events of the chosen blocks, and of the rest only the structure, which has no text. */

import { type Detail, isInline, Kind, type Writer } from "../writer.js";
import type { Blocks } from "./outline.js";

export class BlockFilter implements Writer {
  private boundary = 0;
  /** The next block to end. */
  block = 0;
  private isKeeping = false;

  /** What follows the last block is kept if the page `goesOn`. */
  constructor(
    private readonly writer: Writer,
    private readonly blocks: Blocks,
    private readonly chosen: Uint8Array,
    private readonly goesOn: boolean,
  ) {
    this.decide();
  }

  open(kind: Kind, detail: Detail): void {
    if (!isInline(kind)) this.passBoundary();
    if (this.isKeeping) this.writer.open(kind, detail);
    else if (kind !== Kind.Image) this.writer.open(kind === Kind.Rule ? Kind.Block : kind, detail);
  }

  close(kind: Kind): void {
    if (this.isKeeping) this.writer.close(kind);
    else if (kind !== Kind.Image) this.writer.close(kind === Kind.Rule ? Kind.Block : kind);
    if (!isInline(kind)) this.passBoundary();
  }

  text(view: DataView, start: number, end: number): void {
    if (this.isKeeping) this.writer.text(view, start, end);
  }

  code(view: DataView, start: number, end: number): void {
    if (this.isKeeping) this.writer.code(view, start, end);
  }

  formula(tex: string, isDisplayed: boolean): void {
    if (this.isKeeping) this.writer.formula(tex, isDisplayed);
  }

  exponent(): void {
    if (this.isKeeping) this.writer.exponent();
  }

  private passBoundary(): void {
    this.boundary++;
    if (this.block < this.blocks.count && this.boundary >= this.blocks.end[this.block]) this.block++;
    this.decide();
  }

  /** Images and rules between two blocks stay if both blocks do. */
  private decide(): void {
    const { blocks, block, chosen } = this;
    if (block === blocks.count) this.isKeeping = this.goesOn || block === 0;
    else this.isKeeping = chosen[block] !== 0 && (this.boundary >= blocks.start[block] || chosen[block - 1] === 1);
  }
}
