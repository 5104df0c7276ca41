/** What looks through an element that cannot be written until more of it is known. */

import { Kind } from "../text/writer.js";

export abstract class Lookahead {
  /** Whether it has seen enough. Only `open` and `close` may change this, so that it does not depend on chunks. */
  isSettled: boolean = false;
  /** Whether whitespace would change nothing just now. */
  ignoresBlanks: boolean = false;

  abstract open(kind: Kind, detail: i32): void;
  abstract close(kind: Kind): void;

  /** Text, code or a formula. */
  addText(_start: i32, _end: i32): void {}

  /** Something shows that has no text: an image that has a target, after its `open`. */
  addContent(): void {}
}
