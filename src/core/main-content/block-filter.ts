/** Passes on the events of the chosen blocks, and of the rest only the structure, which has no text. */

import { EventLog } from "../text/event-log.js";
import { isInline, Kind, Writer } from "../text/writer.js";
import { Blocks, ImageOwner } from "./outline.js";

const NEVER: i32 = 0x7fffffff;

export function replayChosen<Next extends Writer>(
  log: EventLog,
  writer: Next,
  blocks: Blocks,
  chosen: Uint8Array,
  goesOn: boolean,
): void {
  log.replay(new BlockFilter<Next>(writer, blocks, chosen, goesOn));
}

export class BlockFilter<Next extends Writer> implements Writer {
  private boundary: i32 = 0;
  /** The next block to end. */
  block: i32 = 0;
  /** Nothing changes before this boundary. */
  private nextEdge: i32 = 0;
  private isKeeping: boolean = false;
  /** A line that goes, such as a button's label, may hold the image of a caption that stays. */
  private keepsOnlyImages: boolean = false;

  /** What follows the last block is kept if the page `goesOn`. */
  constructor(
    private readonly writer: Next,
    private readonly blocks: Blocks,
    private readonly chosen: Uint8Array,
    private readonly goesOn: boolean,
  ) {
    this.decide();
  }

  /** @inline */
  open(kind: Kind, detail: i32): void {
    if (!isInline(kind)) this.passBoundary();
    if (this.isKeeping) this.writer.open(kind, detail);
    else if (kind !== Kind.Image) this.writer.open(kind === Kind.Rule ? Kind.Block : kind, detail);
  }

  openWith(kind: Kind, start: i32, end: i32): void {
    if (!isInline(kind)) this.passBoundary();
    if (kind === Kind.Image && this.keepsOnlyImages) this.isKeeping = true;
    if (this.isKeeping || kind !== Kind.Image) this.writer.openWith(kind, start, end);
  }

  /** @inline */
  close(kind: Kind): void {
    if (this.isKeeping) this.writer.close(kind);
    else if (kind !== Kind.Image) this.writer.close(kind === Kind.Rule ? Kind.Block : kind);
    if (!isInline(kind)) this.passBoundary();
    else if (this.keepsOnlyImages) this.isKeeping = false;
  }

  /** @inline */
  text(start: i32, end: i32): void {
    if (this.isKeeping) this.writer.text(start, end);
  }

  code(start: i32, end: i32): void {
    if (this.isKeeping) this.writer.code(start, end);
  }

  formula(start: i32, end: i32, isDisplayed: boolean): void {
    if (this.isKeeping) this.writer.formula(start, end, isDisplayed);
  }

  /** @inline */
  private passBoundary(): void {
    if (++this.boundary >= this.nextEdge) this.decide();
  }

  /** What stands between two blocks stays if both blocks do, or if it has images that belong to one that does. */
  private decide(): void {
    const blocks = this.blocks;
    if (this.block < blocks.count && this.boundary >= blocks.end[this.block]) this.block++;
    const block = this.block;
    const isInBlock = block < blocks.count && this.boundary >= blocks.start[block];
    this.nextEdge = block === blocks.count ? NEVER : isInBlock ? blocks.end[block] : blocks.start[block];
    this.keepsOnlyImages =
      isInBlock && this.chosen[block] === 0 && (blocks.imageOwners[block] & ImageOwner.Caption) !== 0;
    if (block === blocks.count && (this.goesOn || block === 0)) {
      this.isKeeping = true;
    } else if (isInBlock) {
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
