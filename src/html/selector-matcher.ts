/** Matches selectors against each element as it starts, in time that does not depend on its depth. */

import { AttributeName } from "./attribute-name.js";
import { ABSENT, type Attributes } from "./attributes.js";
import { findUpTo } from "./byte-search.js";
import { Byte, viewOfString, Word } from "./bytes.js";
import type { Step } from "./selector-parser.js";
import type { TagNames } from "./tag-names.js";

/** A step, with what is known about the open elements that it matched. */
interface Rule {
  step: Step;
  /** 0 for any. */
  tag: number;
  excluded: Rule[];
  previous: Rule | undefined;
  /** The bits that a match adds to the result. 0 for a step that is not the last of its selector. */
  result: number;
  /** The serial number of the last element that it matched, by depth. */
  serials: number[];
  /** The depth of the outermost match. It is stale once the serial number there has changed. */
  outermost: number;
}

/** Rules that need a word in one attribute, by the word's key. */
interface WordIndex {
  attribute: AttributeName;
  rules: (Rule[] | undefined)[];
}

const KEY_BITS = 12;
const LONG_VALUE = 1024;

/** A word's key comes from its length and its first, middle and last bytes. */
function keyOf(view: DataView, start: number, end: number): number {
  const ends = (view.getUint8(start) << 8) | (view.getUint8((start + end) >> 1) << 16) | view.getUint8(end - 1);
  return Math.imul((ends | Word.CaseBits) + ((end - start) << 24), 0x9e3779b1) >>> (32 - KEY_BITS);
}

export class SelectorMatcher {
  private readonly byTag: (Rule[] | undefined)[] = [];
  private readonly byWord: WordIndex[] = [];
  private readonly unindexed: Rule[] = [];
  /** The serial number of the open element at each depth. */
  private readonly serials: number[] = [0];
  private serial = 0;

  constructor(private readonly names: TagNames) {}

  /** `match` will include the bits of `result` for an element that one of the selectors matches. */
  add(selectors: Step[], result: number): void {
    for (const step of selectors) this.index(this.toRule(step, result));
  }

  /** Call for every element, outermost first. */
  match(tag: number, attributes: Attributes, depth: number): number {
    this.serials[depth] = ++this.serial;
    let result = this.unindexed.length === 0 ? 0 : this.tryRules(this.unindexed, tag, attributes, depth);
    const rules = tag < this.byTag.length ? this.byTag[tag] : undefined;
    if (rules !== undefined) result |= this.tryRules(rules, tag, attributes, depth);
    if (attributes.isEmpty) return result;
    for (let at = 0; at < this.byWord.length; at++) {
      const index = this.byWord[at];
      const entry = attributes.findPrepared(index.attribute);
      if (entry !== ABSENT) result |= this.tryWords(index, entry, tag, attributes, depth);
    }
    return result;
  }

  private tryWords(index: WordIndex, entry: number, tag: number, attributes: Attributes, depth: number): number {
    const { view } = attributes;
    const end = attributes.valueEnd(entry);
    let result = 0;
    for (let start = attributes.valueStart(entry); start < end; start++) {
      const stop = findUpTo(view, Byte.Ampersand, start, end);
      if (stop < end && view.getUint8(stop) > Byte.Space) {
        return result | this.tryDecodedWords(index, entry, tag, attributes, depth);
      }
      const rules = stop > start ? index.rules[keyOf(view, start, stop)] : undefined;
      if (rules !== undefined) {
        if (end - stop > LONG_VALUE) return result | this.tryDecodedWords(index, entry, tag, attributes, depth);
        result |= this.tryRules(rules, tag, attributes, depth);
      }
      start = stop;
    }
    return result;
  }

  /** For a value with references or other symbols, or one so long that trying a rule again for each word would not be linear. */
  private tryDecodedWords(index: WordIndex, entry: number, tag: number, attributes: Attributes, depth: number): number {
    const keys = new Set(attributes.value(entry).match(/\S+/g)?.map(keyOfWord));
    return this.tryRules(
      [...keys].flatMap((key) => index.rules[key] ?? []),
      tag,
      attributes,
      depth,
    );
  }

  private tryRules(rules: Rule[], tag: number, attributes: Attributes, depth: number): number {
    let result = 0;
    for (const rule of rules) {
      if (!this.matches(rule, tag, attributes, depth)) continue;
      result |= rule.result;
      if (rule.result !== 0) continue;
      if (!this.isOpenOutside(rule, rule.outermost, depth)) rule.outermost = depth;
      rule.serials[depth] = this.serial;
    }
    return result;
  }

  private matches(rule: Rule, tag: number, attributes: Attributes, depth: number): boolean {
    const { previous, step } = rule;
    if (rule.tag !== 0 && rule.tag !== tag) return false;
    if (previous && !this.isOpenOutside(previous, step.isChild ? depth - 1 : previous.outermost, depth)) return false;
    for (const test of step.attributes) {
      const value = attributes.get(test.name) ?? (attributes.has(test.name) ? "" : undefined);
      if (value === undefined || !test.accepts(value)) return false;
    }
    for (const excluded of rule.excluded) {
      if (this.matches(excluded, tag, attributes, depth)) return false;
    }
    return true;
  }

  /** Whether the rule matched the element at depth `at`, and that is an ancestor of the one at `depth`. */
  private isOpenOutside(rule: Rule, at: number, depth: number): boolean {
    return at > 0 && at < depth && rule.serials[at] === this.serials[at];
  }

  private toRule(step: Step, result: number): Rule {
    const previous = step.previous && this.toRule(step.previous, 0);
    if (previous) this.index(previous);
    const tag = step.tagName === undefined ? 0 : this.names.pin(step.tagName);
    const excluded = step.excluded.map((other) => this.toRule(other, 0));
    return { step, tag, excluded, previous, result, serials: [], outermost: 0 };
  }

  private index(rule: Rule): void {
    const test = rule.step.attributes.find(({ word }) => word !== undefined);
    if (test?.word !== undefined) {
      let index = this.byWord.find(({ attribute }) => attribute.name === test.name);
      if (index === undefined) {
        index = { attribute: AttributeName.of(test.name), rules: new Array(1 << KEY_BITS).fill(undefined) };
        this.byWord.push(index);
      }
      addRule(index.rules, keyOfWord(test.word), rule);
    } else if (rule.tag !== 0) {
      addRule(this.byTag, rule.tag, rule);
    } else {
      this.unindexed.push(rule);
    }
  }
}

function keyOfWord(word: string): number {
  const view = viewOfString(word);
  return keyOf(view, 0, view.byteLength);
}

function addRule(lists: (Rule[] | undefined)[], key: number, rule: Rule): void {
  lists[key] ??= [];
  lists[key].push(rule);
}
