/** Matches selectors against each element as it starts, in time that does not depend on its depth. */

import { Byte } from "../bytes/ascii.js";
import { ByteBuffer } from "../bytes/byte-buffer.js";
import { ByteMap, MISSING } from "../bytes/byte-map.js";
import { grown } from "../bytes/numbers.js";
import { Span } from "../bytes/span.js";
import { Operator } from "../options.js";
import { findUpTo } from "../target.js";
import { AttributeName } from "./attribute-name.js";
import { ABSENT, Attributes } from "./attributes.js";
import { AttributeTest, Step } from "./selector.js";

/** The steps that need a word in one attribute, so that one look-up for each word rules most of them out. */
class WordIndex {
  private readonly numbers: ByteMap = new ByteMap();
  private readonly lists: Step[][] = [];

  constructor(readonly name: AttributeName) {}

  add(word: Span, step: Step): void {
    if (this.find(word.start, word.end) === null) {
      this.numbers.set(word.start, word.end, this.lists.length);
      this.lists.push([]);
    }
    this.lists[this.numbers.get(word.start, word.end)].push(step);
  }

  find(start: i32, end: i32): Step[] | null {
    const number = this.numbers.get(start, end);
    return number === MISSING ? null : this.lists[number];
  }
}

/** A value whose references are decoded, kept while steps read other values. */
const decoded = new ByteBuffer();

export class SelectorMatcher {
  private readonly byTag: Step[][] = [];
  private readonly byWord: WordIndex[] = [];
  private readonly unindexed: Step[] = [];
  /** The serial number of the open element at each depth. */
  private serials: Int32Array = new Int32Array(16);
  private serial: i32 = 0;

  /** `match` will include the bits of `result` for an element that the selector matches. */
  add(lastStep: Step, result: i32): void {
    lastStep.result = result;
    this.indexAncestors(lastStep);
    this.index(lastStep);
  }

  /** Call for every element, outermost first. */
  match(tag: i32, attributes: Attributes, depth: i32): i32 {
    if (depth >= this.serials.length) this.serials = grown(this.serials, depth + 1);
    // It wraps in JavaScript as it does in WebAssembly, so that it stays equal to what the arrays hold.
    this.serial = (this.serial + 1) | 0;
    this.serials[depth] = this.serial;
    let result = this.trySteps(this.unindexed, tag, attributes, depth);
    if (tag < this.byTag.length) result |= this.trySteps(this.byTag[tag], tag, attributes, depth);
    for (let at = 0; at < this.byWord.length; at++) result |= this.tryWords(this.byWord[at], tag, attributes, depth);
    return result;
  }

  private tryWords(index: WordIndex, tag: i32, attributes: Attributes, depth: i32): i32 {
    const entry = attributes.find(index.name);
    if (entry === ABSENT) return 0;
    const value = attributes.value(entry);
    if (value.start !== attributes.valueStart(entry)) {
      decoded.assign(value.start, value.end);
      value.set(decoded.start, decoded.end);
    }
    const end = value.end;
    let result = 0;
    for (let start = value.start; start < end; start++) {
      const stop = findUpTo(Byte.Space, start, end);
      const steps = index.find(start, stop);
      if (steps !== null) result |= this.trySteps(steps, tag, attributes, depth);
      start = stop;
    }
    return result;
  }

  private trySteps(steps: Step[], tag: i32, attributes: Attributes, depth: i32): i32 {
    let result = 0;
    for (let at = 0; at < steps.length; at++) {
      const step = steps[at];
      // Trying a step again for each repeat of its word would not be linear.
      if (step.lastTried === this.serial) continue;
      step.lastTried = this.serial;
      if (!this.matches(step, tag, attributes, depth)) continue;
      result |= step.result;
      step.hasMatched = true;
      if (step.result !== 0) continue;
      if (!this.isOpenOutside(step, step.outermost, depth)) step.outermost = depth;
      if (depth >= step.serials.length) step.serials = grown(step.serials, depth + 1);
      step.serials[depth] = this.serial;
    }
    return result;
  }

  private matches(step: Step, tag: i32, attributes: Attributes, depth: i32): boolean {
    if (step.tag !== 0 && step.tag !== tag) return false;
    const previous = step.previous;
    if (previous !== null && !this.isOpenOutside(previous, step.isChild ? depth - 1 : previous.outermost, depth)) {
      return false;
    }
    for (let at = 0; at < step.tests.length; at++) if (!step.tests[at].accepts(attributes)) return false;
    for (let at = 0; at < step.excluded.length; at++) {
      if (this.matches(step.excluded[at], tag, attributes, depth)) return false;
    }
    return true;
  }

  /** Whether the step matched the element at depth `at`, and that is an ancestor of the one at `depth`. */
  private isOpenOutside(step: Step, at: i32, depth: i32): boolean {
    return at > 0 && at < depth && at < step.serials.length && step.serials[at] === this.serials[at];
  }

  private indexAncestors(step: Step): void {
    const previous = step.previous;
    if (previous !== null) this.add(previous, 0);
    for (let at = 0; at < step.excluded.length; at++) this.indexAncestors(step.excluded[at]);
  }

  private index(step: Step): void {
    for (let at = 0; at < step.tests.length; at++) {
      if (!needsWord(step.tests[at])) continue;
      this.wordIndex(step.tests[at].name).add(step.tests[at].wanted, step);
      return;
    }
    while (this.byTag.length <= step.tag) this.byTag.push([]);
    (step.tag === 0 ? this.unindexed : this.byTag[step.tag]).push(step);
  }

  private wordIndex(name: AttributeName): WordIndex {
    for (let at = 0; at < this.byWord.length; at++) if (this.byWord[at].name.equals(name)) return this.byWord[at];
    this.byWord.push(new WordIndex(name));
    return this.byWord[this.byWord.length - 1];
  }
}

function needsWord(test: AttributeTest): boolean {
  const wanted = test.wanted;
  const isWord = wanted.length > 0 && findUpTo(Byte.Space, wanted.start, wanted.end) === wanted.end;
  return isWord && !test.ignoresCase && (test.operator === Operator.Equals || test.operator === Operator.Word);
}
