/** Holds events back, to be sent on in order once it is known what to make of them. */

import { ByteBuffer } from "../bytes/byte-buffer.js";
import { bit, grown } from "../bytes/numbers.js";
import { Kind, Writer } from "./writer.js";

const enum Action {
  Open,
  Close,
  /** The rest have bytes. */
  OpenWith,
  Formula,
  Text,
  Code,
}

/** An event is two integers: its action with its kind above it, and then its detail or the end of its bytes. */
const ACTION_BITS = 3;
const ACTION_MASK = 7;
const BYTES_PER_EVENT = 16;

export class EventLog implements Writer {
  private events: Int32Array = new Int32Array(32);
  private readonly bytes: ByteBuffer = new ByteBuffer();
  private used: i32 = 0;

  /** Roughly its memory. It does not depend on how text was cut into calls. @inline */
  get size(): i32 {
    return this.bytes.length + (this.used >> 1) * BYTES_PER_EVENT;
  }

  clear(): void {
    this.bytes.clear();
    this.used = 0;
  }

  open(kind: Kind, detail: i32): void {
    this.add(Action.Open, kind, detail);
  }

  openWith(kind: Kind, start: i32, end: i32): void {
    this.addBytes(Action.OpenWith, kind, start, end);
  }

  close(kind: Kind): void {
    this.add(Action.Close, kind, 0);
  }

  text(start: i32, end: i32): void {
    this.addRun(Action.Text, start, end);
  }

  code(start: i32, end: i32): void {
    this.addRun(Action.Code, start, end);
  }

  formula(start: i32, end: i32, isDisplayed: boolean): void {
    this.addBytes(Action.Formula, bit(isDisplayed), start, end);
  }

  replay(writer: Writer): void {
    const events = this.events;
    let start = this.bytes.start;
    for (let at = 0; at < this.used; at += 2) {
      const action = events[at] & ACTION_MASK;
      const kind = events[at] >> ACTION_BITS;
      const value = events[at + 1];
      if (action === Action.Open) writer.open(kind, value);
      else if (action === Action.Close) writer.close(kind);
      else {
        const end = this.bytes.start + value;
        if (action === Action.Text) writer.text(start, end);
        else if (action === Action.Code) writer.code(start, end);
        else if (action === Action.OpenWith) writer.openWith(kind, start, end);
        else writer.formula(start, end, kind === 1);
        start = end;
      }
    }
  }

  /** Joins the pieces of one run. */
  private addRun(action: Action, start: i32, end: i32): void {
    if (this.used > 0 && this.events[this.used - 2] === action) this.used -= 2;
    this.addBytes(action, 0, start, end);
  }

  /** @inline */
  private addBytes(action: Action, kind: i32, start: i32, end: i32): void {
    this.bytes.append(start, end);
    this.add(action, kind, this.bytes.length);
  }

  /** @inline */
  private add(action: Action, kind: i32, value: i32): void {
    if (this.used === this.events.length) this.events = grown(this.events, 0);
    this.events[this.used] = action | (kind << ACTION_BITS);
    this.events[this.used + 1] = value;
    this.used += 2;
  }
}
