/** A CSS selector as the host has parsed it: a chain of steps, each of which can be decided at a start tag. */

import { Byte, isWhitespace } from "../bytes/ascii.js";
import { Span } from "../bytes/span.js";
import * as host from "../host.js";
import { Operator } from "../options.js";
import { reply } from "../reply.js";
import { byteAt } from "../target.js";
import { AttributeName } from "./attribute-name.js";
import { Attributes } from "./attributes.js";

export class AttributeTest {
  /** If it `ignoresCase`, `wanted` is in lower case. */
  constructor(
    readonly name: AttributeName,
    readonly operator: Operator,
    readonly wanted: Span,
    readonly ignoresCase: boolean,
  ) {}

  accepts(attributes: Attributes): boolean {
    const value = attributes.get(this.name);
    if (value.length === 0 && !attributes.has(this.name)) return false;
    if (!this.ignoresCase) return this.acceptsValue(value.start, value.end);
    host.lowerCase(value.start, value.end);
    return this.acceptsValue(reply.start, reply.end);
  }

  private acceptsValue(start: i32, end: i32): boolean {
    const operator = this.operator;
    const wanted = this.wanted;
    const last = end - wanted.length;
    if (operator === Operator.Exists) return true;
    if (last < start) return false;
    if (operator === Operator.Equals) return start === last && wanted.isAt(start, end);
    if (operator === Operator.Hyphen) {
      return wanted.isAt(start, end) && (start === last || byteAt(start + wanted.length) === Byte.Dash);
    }
    if (wanted.length === 0) return false;
    if (operator === Operator.Prefix) return wanted.isAt(start, end);
    if (operator === Operator.Suffix) return wanted.isAt(last, end);
    for (let at = start; at <= last; at++) {
      if (!wanted.isAt(at, end)) continue;
      const startsWord = at === start || isWhitespace(byteAt(at - 1));
      const endsWord = at === last || isWhitespace(byteAt(at + wanted.length));
      if (operator === Operator.Substring || (startsWord && endsWord)) return true;
    }
    return false;
  }
}

/** One compound selector, such as `p.note:not([lang])`, and what is known of the open elements that it matched. */
export class Step {
  /** Set when a selector's last step matches, for its owner to clear. */
  hasMatched: boolean = false;
  /** 0 for any. */
  tag: i32 = 0;
  readonly tests: AttributeTest[] = [];
  /** The last steps of the selectors in `:not()`. */
  readonly excluded: Step[] = [];
  /** The bits that a match adds to the result. 0 for a step that is not the last of its selector. */
  result: i32 = 0;
  /** The serial number of the last element that it matched, by depth. */
  serials: Int32Array = new Int32Array(16);
  /** The depth of the outermost match. It is stale once the serial number there has changed. */
  outermost: i32 = 0;
  /** The serial number of the last element that it was tried on. */
  lastTried: i32 = 0;

  /** If it `isChild`, `previous` must match the parent, and not just any ancestor. */
  constructor(
    readonly previous: Step | null,
    readonly isChild: boolean,
  ) {}
}
