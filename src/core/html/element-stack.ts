/** The stack of open elements. Every question about it takes constant time on average, at any depth. */

import { grown, min } from "../bytes/numbers.js";
import { failLimit } from "../reply.js";
import { setFour } from "../target.js";
import { Category } from "./categories.js";
import { FIXED_TAGS, keyOf } from "./tag-names.js";

const MOST_DEPTH = 4_000_000;
const INITIAL_DEPTH = 32;

const enum Field {
  /** See `keyOf`. */
  Key,
  Categories,
  Token,
  /** The depth of the next element outward with the same key. */
  SameOutside,
  Count,
}

/** The kinds of element at which a search outward stops. */
export const enum Boundary {
  Scope,
  Special,
  Item,
  Marker,
  Html,
  Count,
}

/** Depths start at 1, and 0 stands for "none". */
export class ElementStack {
  depth: i32 = 0;
  private entries: Int32Array = new Int32Array(INITIAL_DEPTH * Field.Count);
  private innermostByKey: Int32Array = new Int32Array(FIXED_TAGS * 2);
  /** The nearest boundaries for each depth up to `surveyed`. Well-formed pages hardly ever ask for them. */
  private boundaries: Int32Array = new Int32Array(INITIAL_DEPTH * Boundary.Count);
  private surveyed: i32 = 0;

  clear(): void {
    while (this.depth > 0) this.pop();
  }

  /** @inline */
  push(tag: i32, categories: i32, token: i32): void {
    const depth = this.depth + 1;
    const at = depth * Field.Count;
    const key = keyOf(tag, (categories & Category.Foreign) !== 0);
    if (at >= this.entries.length || key >= this.innermostByKey.length) this.makeRoom(at, key);
    const innermostByKey = this.innermostByKey;
    setFour(this.entries, at, key, categories, token, innermostByKey[key]);
    innermostByKey[key] = depth;
    this.depth = depth;
  }

  /** Returns the token of the element that it took off. @inline */
  pop(): i32 {
    const entries = this.entries;
    const at = this.depth * Field.Count;
    const depth = this.depth - 1;
    const token = entries[at + Field.Token];
    this.innermostByKey[entries[at + Field.Key]] = entries[at + Field.SameOutside];
    this.depth = depth;
    this.surveyed = min(this.surveyed, depth);
    return token;
  }

  /** Ends the innermost element of its name while others inside it stay open: it keeps its depth, but no tag finds it. */
  endInPlace(depth: i32): void {
    const at = depth * Field.Count;
    this.innermostByKey[this.entries[at + Field.Key]] = this.entries[at + Field.SameOutside];
    this.entries[at + Field.Key] = 0;
    this.entries[at + Field.SameOutside] = 0;
    this.entries[at + Field.Count + Field.Categories] |= Category.EndsParent;
  }

  /** Whether the current element is this HTML element, and nothing but a `pop` is needed to end it. @inline */
  endsSimply(tag: i32): boolean {
    const at = this.depth * Field.Count;
    const entries = this.entries;
    return (
      entries[at + Field.Key] === keyOf(tag, false) &&
      (entries[at + Field.Categories] & (Category.OwnEnd | Category.EndsParent)) === 0
    );
  }

  /** 0 for an element that has ended in place. */
  tagAt(depth: i32): i32 {
    return this.entries[depth * Field.Count + Field.Key] >> 1;
  }

  categoriesAt(depth: i32): i32 {
    return this.entries[depth * Field.Count + Field.Categories];
  }

  tokenAt(depth: i32): i32 {
    return this.entries[depth * Field.Count + Field.Token];
  }

  /** Whether the current element is in any of these categories. */
  isIn(categories: i32): boolean {
    return (this.categoriesAt(this.depth) & categories) !== 0;
  }

  isCurrent(tag: i32): boolean {
    return this.entries[this.depth * Field.Count + Field.Key] === keyOf(tag, false);
  }

  /** The depth of the innermost HTML element with this tag. */
  find(tag: i32): i32 {
    return this.findKey(keyOf(tag, false));
  }

  findForeign(tag: i32): i32 {
    return this.findKey(keyOf(tag, true));
  }

  /** Whether there is an element at `depth` with no such boundary inside it. */
  reaches(depth: i32, boundary: Boundary): boolean {
    return depth > 0 && (depth === this.depth || depth >= this.nearest(boundary));
  }

  nearest(boundary: Boundary): i32 {
    if (this.surveyed < this.depth) this.survey();
    return this.boundaries[this.depth * Boundary.Count + boundary];
  }

  private findKey(key: i32): i32 {
    return key < this.innermostByKey.length ? this.innermostByKey[key] : 0;
  }

  private survey(): void {
    const length = (this.depth + 1) * Boundary.Count;
    if (length > this.boundaries.length) this.boundaries = grown(this.boundaries, length);
    const boundaries = this.boundaries;
    for (let depth = this.surveyed + 1; depth <= this.depth; depth++) {
      const at = depth * Boundary.Count;
      const outer = at - Boundary.Count;
      const categories = this.categoriesAt(depth);
      const stopsItems = (categories & (Category.Special | Category.OpenToItems)) === Category.Special;
      boundaries[at + Boundary.Scope] = categories & Category.Scope ? depth : boundaries[outer + Boundary.Scope];
      boundaries[at + Boundary.Special] = categories & Category.Special ? depth : boundaries[outer + Boundary.Special];
      boundaries[at + Boundary.Item] = stopsItems ? depth : boundaries[outer + Boundary.Item];
      boundaries[at + Boundary.Marker] = categories & Category.Marker ? depth : boundaries[outer + Boundary.Marker];
      boundaries[at + Boundary.Html] = categories & Category.Foreign ? boundaries[outer + Boundary.Html] : depth;
    }
    this.surveyed = this.depth;
  }

  private makeRoom(at: i32, key: i32): void {
    if (at >= this.entries.length) {
      if (this.depth >= MOST_DEPTH) failLimit(`more than ${MOST_DEPTH} elements open at once`);
      this.entries = grown(this.entries, at + Field.Count);
    }
    if (key >= this.innermostByKey.length) this.innermostByKey = grown(this.innermostByKey, key + 1);
  }
}
