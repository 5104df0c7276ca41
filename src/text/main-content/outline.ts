/**
 * What is remembered of a page: its blocks in order, and the containers that hold two or more of them. A block is a
 * line, or a whole listing, plain list or data table. Each is stored as columns of numbers.
 */

/** Past this many blocks a page is not outlined further. */
export const MOST_BLOCKS = 1 << 16;

/** How much of a block's start is kept, to look for words in and to compare with other text. */
export const HEAD_BYTES = 48;

/** Spare rows hold a total, or fill a word. Memory is only touched as far as pages reach. */
export function column(): Int32Array {
  return new Int32Array(MOST_BLOCKS + 4);
}

export class Blocks {
  count = 0;
  /** Its place among the page's line boundaries: the one that it starts after, and the one that ends it. */
  readonly start = column();
  readonly end = column();
  readonly lines = column();
  readonly size = column();
  readonly linkSize = column();
  readonly links = column();
  /** The first bytes of its text, `HEAD_BYTES` for each block, and the last three. */
  readonly heads = new DataView(new ArrayBuffer((MOST_BLOCKS + 1) * HEAD_BYTES));
  readonly headLength = column();
  readonly tail = column();
  /** Their shares of its head. */
  readonly capitals = column();
  readonly digits = column();
  readonly ending = column();
  /** Images and form controls since the block before it. */
  readonly images = column();
  readonly controls = column();
  /** Of the elements that hold this block and no other. */
  readonly traits = column();
  readonly names = column();
  /** Of the elements inside its text. */
  readonly innerTraits = column();
  readonly innerNames = column();
  /** A bit for each group of `LINE_WORDS`. */
  readonly words = column();
  /** How much of its start is in the page's title, and in its description, out of 63. */
  readonly inTitle = column();
  readonly inDescription = column();
  readonly textHash = column();
  /** A hash of the families of all the elements around it. */
  readonly path = column();
  /** A hash of only the nearest two, which is the same for replies at any depth. */
  readonly kin = column();
  readonly depth = column();
  readonly parent = column();

  /** Makes one block of all from `first` on. */
  mergeFrom(first: number): void {
    for (let block = first + 1; block < this.count; block++) {
      this.lines[first] += this.lines[block];
      this.size[first] += this.size[block];
      this.linkSize[first] += this.linkSize[block];
      this.links[first] += this.links[block];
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
  count = 0;
  /** It holds the blocks from `first` up to `end`. */
  readonly first = column();
  readonly end = column();
  readonly traits = column();
  readonly names = column();
  readonly path = column();
  /** The root is its own parent. */
  readonly parent = column();
  readonly children = column();
}

export class Outline {
  readonly blocks = new Blocks();
  readonly containers = new Containers();
  /** A bit for each group of `PAGE_WORDS`. */
  pageWords = 0;
  /** The first block of the last list or table that was left in its parts. */
  lastInParts = -1;
  private readonly orphans = column();

  clear(): void {
    this.blocks.count = this.containers.count = 0;
    this.lastInParts = -1;
  }

  /** An element has ended that holds the blocks from `first` on. */
  enclose(first: number, traits: number, names: number, path: number): void {
    const { blocks, containers } = this;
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
    const { blocks, containers, orphans } = this;
    const root = this.containerFrom(0);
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

  private containerFrom(first: number): number {
    const { blocks, containers } = this;
    const last = containers.count - 1;
    if (last >= 0 && containers.first[last] === first && containers.end[last] === blocks.count) return last;
    const added = containers.count++;
    containers.first[added] = first;
    containers.end[added] = blocks.count;
    containers.traits[added] = containers.names[added] = containers.path[added] = 0;
    return added;
  }
}
