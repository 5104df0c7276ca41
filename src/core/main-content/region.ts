/** The part of a page where the chosen blocks are, and what speaks against a block there. */

import { min } from "../bytes/numbers.js";
import { PageAnalysis } from "./page-analysis.js";
import { Trait } from "./traits.js";
import { Name } from "./vocabulary.js";

/** The region is the smallest container that holds this much of the content. */
const LEAST_HELD: f64 = 0.9;
/** Content is running text if this much of it is prose. */
const LEAST_PROSE: f64 = 0.3;

/** What marks a menu, a control or an offer on any kind of page. */
const CHROME_TRAITS: i32 = Trait.Navigation | Trait.Footer | Trait.Dialog | Trait.Control | Trait.Form;
const CHROME_NAMES: i32 = Name.Navigation | Name.Footer | Name.Share | Name.Advert | Name.Signup | Name.Popup;
/** What marks something that is set beside a story. A manual has these words for its own parts. */
const ASIDE_TRAITS: i32 = Trait.Aside | Trait.Hidden;
const ASIDE_NAMES: i32 = Name.Side | Name.Related | Name.Comment | Name.Byline | Name.Member | Name.Review | Name.Trail;

export class Region {
  /** It holds the blocks from `start` up to `end`. */
  start: i32 = 0;
  end: i32 = 0;
  /** The first and last of them that are chosen. */
  first: i32 = 0;
  last: i32 = 0;
  /** Of all the chosen blocks. */
  size: i32 = 0;
  isRunningText: boolean = false;
  private readonly chosenBefore: Int32Array;
  /** For each container, its own and those of the containers around it, short of any that holds most of the content. */
  private readonly traits: Int32Array;
  private readonly names: Int32Array;

  constructor(
    capacity: i32,
    private readonly analysis: PageAnalysis,
  ) {
    this.chosenBefore = new Int32Array(capacity);
    this.traits = new Int32Array(capacity);
    this.names = new Int32Array(capacity);
  }

  find(chosen: Uint8Array): void {
    const blocks = this.analysis.outline.blocks;
    const containers = this.analysis.outline.containers;
    const chosenBefore = this.chosenBefore;
    let prose = 0;
    for (let block = 0; block < blocks.count; block++) {
      chosenBefore[block + 1] = chosenBefore[block] + chosen[block] * blocks.size[block];
      prose += chosen[block] * this.analysis.prose[block];
    }
    this.size = chosenBefore[blocks.count];
    this.isRunningText = prose >= LEAST_PROSE * this.size;
    for (let container = containers.count - 1; container >= 0; container--) {
      const held = chosenBefore[containers.end[container]] - chosenBefore[containers.first[container]];
      const isOuter = held * 2 > this.size || container === containers.count - 1;
      const parent = containers.parent[container];
      this.traits[container] = isOuter ? 0 : containers.traits[container] | this.traits[parent];
      this.names[container] = isOuter ? 0 : containers.names[container] | this.names[parent];
      if (held < LEAST_HELD * this.size) continue;
      this.start = containers.first[container];
      this.end = containers.end[container];
    }
    this.first = this.start;
    this.last = this.end - 1;
    while (this.first < this.last && chosen[this.first] === 0) this.first++;
    while (this.last > this.first && chosen[this.last] === 0) this.last--;
  }

  /** Where a `main` element holds the region and the headline, the region is that element, and starts with the headline. */
  widenToMain(): void {
    const outline = this.analysis.outline;
    const containers = outline.containers;
    const headline = this.analysis.headline;
    for (let container = 0; container < containers.count; container++) {
      const holdsAll =
        containers.first[container] <= min(headline, this.start) && containers.end[container] >= this.end;
      if (!holdsAll || !(containers.traits[container] & Trait.Main)) continue;
      this.start = containers.first[container];
      this.end = containers.end[container];
      this.first = min(this.first, headline);
      return;
    }
  }

  /** Whether a block or something around it has one of these traits, or one of these names. */
  isMarked(block: i32, traits: i32, names: i32): boolean {
    const blocks = this.analysis.outline.blocks;
    const parent = blocks.parent[block];
    return (
      (((blocks.traits[block] | this.traits[parent]) & traits) |
        ((blocks.names[block] | this.names[parent]) & names)) !==
      0
    );
  }

  isInChrome(block: i32): boolean {
    return this.isMarked(block, CHROME_TRAITS, CHROME_NAMES);
  }

  isInChromeOrAside(block: i32): boolean {
    return this.isMarked(block, CHROME_TRAITS | ASIDE_TRAITS, CHROME_NAMES | ASIDE_NAMES);
  }
}
