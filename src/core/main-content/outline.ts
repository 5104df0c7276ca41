/**
 * What is remembered of a page: its blocks in order, and the containers that hold two or more of them. A block is a
 * line, or a whole listing, plain list or data table. Each is stored as columns of numbers.
 */

import { ByteBuffer } from "../bytes/byte-buffer.js";
import { grown } from "../bytes/numbers.js";
import { wholeLanes } from "./trees.js";

/** Past this many blocks a page is not outlined further. */
export const MOST_BLOCKS: i32 = 1 << 16;

/** How much of a block's start is kept, to look for words in and to compare with other text. */
export const HEAD_BYTES: i32 = 48;

/** Columns start with no rows, so that an open stream costs little. */
const NO_ROWS = new Int32Array(0);

/** Which of the two blocks around them some images stand nearer to in the tree. */
export const enum ImageOwner {
  Previous = 1,
  Next = 2,
  /** A caption that is kept, wherever in their figure it is. */
  Caption = 4,
  /** Set wherever there are images, even if no block is near. */
  Any = 8,
}

/** What is known of a page as a whole. */
export const enum Fact {
  /** `PageWord` bits: from its classes and Open Graph type, from its schema.org types, and from its own address, title and software. */
  NamedKind,
  DeclaredKind,
  AddressedKind,
  /** Links to other pages. */
  OutwardLinks,
  /** Links such as `intro.html`, which pages that were made as files have, and pages from a server seldom do. */
  FileLinks,
  Count,
}

export class Blocks {
  count: i32 = 0;
  /** Its place among the page's line boundaries: the one that it starts after, and the one that ends it. */
  start: Int32Array = NO_ROWS;
  end: Int32Array = NO_ROWS;
  lines: Int32Array = NO_ROWS;
  size: Int32Array = NO_ROWS;
  linkSize: Int32Array = NO_ROWS;
  links: Int32Array = NO_ROWS;
  /** Its links to a place in the same page, and those of them that are as short as the number of a footnote. */
  jumps: Int32Array = NO_ROWS;
  noteMarks: Int32Array = NO_ROWS;
  /** The first bytes of its text, `HEAD_BYTES` for each block, and the last three. */
  readonly heads: ByteBuffer = new ByteBuffer();
  headLength: Int32Array = NO_ROWS;
  tail: Int32Array = NO_ROWS;
  /** Their shares of its head. */
  capitals: Int32Array = NO_ROWS;
  digits: Int32Array = NO_ROWS;
  ending: Int32Array = NO_ROWS;
  /** Images and form controls since the block before it. */
  images: Int32Array = NO_ROWS;
  controls: Int32Array = NO_ROWS;
  /** `ImageOwner` bits, for the images that Markdown shows since the block before it, in its own first line too. */
  imageOwners: Int32Array = NO_ROWS;
  /** Of the elements that hold this block and no other. */
  traits: Int32Array = NO_ROWS;
  names: Int32Array = NO_ROWS;
  /** Of the elements inside its text. */
  innerTraits: Int32Array = NO_ROWS;
  innerNames: Int32Array = NO_ROWS;
  /** `LineWord` bits. */
  words: Int32Array = NO_ROWS;
  /** How much of its start is in the page's title, in its description and in its JSON-LD, out of 63. */
  inTitle: Int32Array = NO_ROWS;
  inDescription: Int32Array = NO_ROWS;
  inLinkedData: Int32Array = NO_ROWS;
  textHash: Int32Array = NO_ROWS;
  /** A hash of the signatures of all the elements around it. */
  path: Int32Array = NO_ROWS;
  /** A hash of only the nearest two, which is the same for replies at any depth. */
  localPath: Int32Array = NO_ROWS;
  depth: Int32Array = NO_ROWS;
  parent: Int32Array = NO_ROWS;

  /** Makes room for this many rows, and for the rest of their last group of `LANES`. @inline */
  reserve(count: i32): void {
    if (count > this.start.length) this.grow(wholeLanes(count));
  }

  private grow(rows: i32): void {
    this.start = grown(this.start, rows);
    this.end = grown(this.end, rows);
    this.lines = grown(this.lines, rows);
    this.size = grown(this.size, rows);
    this.linkSize = grown(this.linkSize, rows);
    this.links = grown(this.links, rows);
    this.jumps = grown(this.jumps, rows);
    this.noteMarks = grown(this.noteMarks, rows);
    this.imageOwners = grown(this.imageOwners, rows);
    this.inLinkedData = grown(this.inLinkedData, rows);
    this.headLength = grown(this.headLength, rows);
    this.tail = grown(this.tail, rows);
    this.capitals = grown(this.capitals, rows);
    this.digits = grown(this.digits, rows);
    this.ending = grown(this.ending, rows);
    this.images = grown(this.images, rows);
    this.controls = grown(this.controls, rows);
    this.traits = grown(this.traits, rows);
    this.names = grown(this.names, rows);
    this.innerTraits = grown(this.innerTraits, rows);
    this.innerNames = grown(this.innerNames, rows);
    this.words = grown(this.words, rows);
    this.inTitle = grown(this.inTitle, rows);
    this.inDescription = grown(this.inDescription, rows);
    this.textHash = grown(this.textHash, rows);
    this.path = grown(this.path, rows);
    this.localPath = grown(this.localPath, rows);
    this.depth = grown(this.depth, rows);
    this.parent = grown(this.parent, rows);
  }

  /** @inline */
  setHead(block: i32, head: ByteBuffer): void {
    const heads = this.heads;
    heads.length = block * HEAD_BYTES;
    heads.append(head.start, head.start + HEAD_BYTES);
    this.headLength[block] = head.length;
  }

  /** Makes one block of all from `first` on. */
  mergeFrom(first: i32): void {
    for (let block = first + 1; block < this.count; block++) {
      this.lines[first] += this.lines[block];
      this.size[first] += this.size[block];
      this.linkSize[first] += this.linkSize[block];
      this.links[first] += this.links[block];
      this.jumps[first] += this.jumps[block];
      this.noteMarks[first] += this.noteMarks[block];
      this.images[first] += this.images[block];
      this.controls[first] += this.controls[block];
      this.innerTraits[first] |= this.traits[block] | this.innerTraits[block];
      this.innerNames[first] |= this.names[block] | this.innerNames[block];
    }
    this.innerTraits[first] |= this.traits[first];
    this.innerNames[first] |= this.names[first];
    this.traits[first] = this.names[first] = 0;
    this.end[first] = this.end[this.count - 1];
    this.tail[first] = this.tail[this.count - 1];
    this.count = first + 1;
  }
}

/** In the order in which they end, so the last is the root. Elements around the same blocks are one container. */
export class Containers {
  count: i32 = 0;
  /** It holds the blocks from `first` up to `end`. */
  first: Int32Array = NO_ROWS;
  end: Int32Array = NO_ROWS;
  traits: Int32Array = NO_ROWS;
  names: Int32Array = NO_ROWS;
  path: Int32Array = NO_ROWS;
  /** The root is its own parent. */
  parent: Int32Array = NO_ROWS;
  children: Int32Array = NO_ROWS;

  /** Makes room for this many rows. @inline */
  reserve(rows: i32): void {
    if (rows > this.first.length) this.grow(rows);
  }

  private grow(rows: i32): void {
    this.first = grown(this.first, rows);
    this.end = grown(this.end, rows);
    this.traits = grown(this.traits, rows);
    this.names = grown(this.names, rows);
    this.path = grown(this.path, rows);
    this.parent = grown(this.parent, rows);
    this.children = grown(this.children, rows);
  }
}

export class Outline {
  readonly blocks: Blocks = new Blocks();
  readonly containers: Containers = new Containers();
  readonly facts: Int32Array = new Int32Array(Fact.Count);
  /** The first block of the last list or table that was left in its parts. */
  lastInParts: i32 = -1;
  /** While parents are given out: the containers that have none yet. */
  private orphans: Int32Array = NO_ROWS;

  clear(): void {
    this.blocks.count = this.containers.count = 0;
    this.lastInParts = -1;
    this.facts.fill(0);
  }

  /** An element has ended that holds the blocks from `first` on. @inline */
  enclose(first: i32, traits: i32, names: i32, path: i32): void {
    const blocks = this.blocks;
    const containers = this.containers;
    if (first === blocks.count - 1) {
      blocks.traits[first] |= traits;
      blocks.names[first] |= names;
      return;
    }
    const last = this.containerFrom(first);
    containers.traits[last] |= traits;
    containers.names[last] |= names;
    containers.path[last] = path;
  }

  /** Adds the root, and gives every block and container its parent. */
  finish(): void {
    const blocks = this.blocks;
    const containers = this.containers;
    const root = this.containerFrom(0);
    if (this.orphans.length <= root) this.orphans = grown(this.orphans, root + 1);
    const orphans = this.orphans;
    let waiting = 0;
    for (let container = 0; container <= root; container++) {
      let children = 0;
      for (let block = containers.end[container] - 1; block >= containers.first[container]; children++) {
        if (waiting > 0 && containers.end[orphans[waiting - 1]] > block) {
          const child = orphans[--waiting];
          containers.parent[child] = container;
          block = containers.first[child] - 1;
        } else {
          blocks.parent[block--] = container;
        }
      }
      containers.children[container] = children;
      orphans[waiting++] = container;
    }
    containers.parent[root] = root;
  }

  private containerFrom(first: i32): i32 {
    const blocks = this.blocks;
    const containers = this.containers;
    const last = containers.count - 1;
    if (last >= 0 && containers.first[last] === first && containers.end[last] === blocks.count) return last;
    const added = containers.count++;
    containers.reserve(containers.count);
    containers.first[added] = first;
    containers.end[added] = blocks.count;
    containers.traits[added] = containers.names[added] = containers.path[added] = 0;
    return added;
  }
}
