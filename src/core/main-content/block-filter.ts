/** Passes on the events of the chosen blocks, and of the rest only the structure, which has no text. */

import { isInline, Kind, Writer } from "../text/writer.js";
import { Blocks, ImageOwner } from "./outline.js";

export class BlockFilter implements Writer {
  private boundary: i32 = 0;
  /** The next block to end. */
  block: i32 = 0;
  private isKeeping: boolean = false;

  /** What follows the last block is kept if the page `goesOn`. */
  constructor(
    private readonly writer: Writer,
    private readonly blocks: Blocks,
    private readonly chosen: Uint8Array,
    private readonly goesOn: boolean,
  ) {
    this.decide();
  }

  open(kind: Kind, detail: i32): void {
    if (!isInline(kind)) this.passBoundary();
    if (this.isKeeping) this.writer.open(kind, detail);
    else if (kind !== Kind.Image) this.writer.open(kind === Kind.Rule ? Kind.Block : kind, detail);
  }

  openWith(kind: Kind, start: i32, end: i32): void {
    if (!isInline(kind)) this.passBoundary();
    if (this.isKeeping || kind !== Kind.Image) this.writer.openWith(kind, start, end);
  }

  close(kind: Kind): void {
    if (this.isKeeping) this.writer.close(kind);
    else if (kind !== Kind.Image) this.writer.close(kind === Kind.Rule ? Kind.Block : kind);
    if (!isInline(kind)) this.passBoundary();
  }

  text(start: i32, end: i32): void {
    if (this.isKeeping) this.writer.text(start, end);
  }

  code(start: i32, end: i32): void {
    if (this.isKeeping) this.writer.code(start, end);
  }

  formula(start: i32, end: i32, isDisplayed: boolean): void {
    if (this.isKeeping) this.writer.formula(start, end, isDisplayed);
  }

  private passBoundary(): void {
    this.boundary++;
    if (this.block < this.blocks.count && this.boundary >= this.blocks.end[this.block]) this.block++;
    this.decide();
  }

  /** What stands between two blocks stays if both blocks do, or if it has images that belong to one that does. */
  private decide(): void {
    const block = this.block;
    const blocks = this.blocks;
    if (block === blocks.count && (this.goesOn || block === 0)) {
      this.isKeeping = true;
    } else if (block < blocks.count && this.boundary >= blocks.start[block]) {
      this.isKeeping = this.chosen[block] !== 0;
    } else {
      const previous = block > 0 && this.chosen[block - 1] !== 0 ? ImageOwner.Previous : 0;
      const kept = previous | (block < blocks.count && this.chosen[block] !== 0 ? ImageOwner.Next : 0);
      this.isKeeping =
        kept === (ImageOwner.Previous | ImageOwner.Next) ||
        ((kept | ImageOwner.Caption) & blocks.imageOwners[block]) !== 0;
    }
  }
}
