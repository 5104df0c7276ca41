/** Holds events back, to be sent on in order once it is known what to make of them. */

import { ByteBuffer } from "../bytes/byte-buffer.js";
import { bit } from "../bytes/numbers.js";
import { setWord, wordAt } from "../target.js";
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

/** An event is two words: its action with its kind above it, and then its detail or the count of the bytes that follow. */
const HEADER_BYTES = 8;
const ACTION_BITS = 3;
const ACTION_MASK = 7;
/** What an event counts for in `size`. */
const BYTES_PER_EVENT = 16;

export class EventLog implements Writer {
  /** Roughly its memory. It does not depend on how text was cut into calls. */
  size: i32 = 0;
  private readonly events: ByteBuffer = new ByteBuffer();
  /** The last event: its offset and its action. */
  private last: i32 = 0;
  private lastAction: Action = Action.Open;

  clear(): void {
    this.events.clear();
    this.size = 0;
    this.lastAction = Action.Open;
  }

  /** @inline */
  open(kind: Kind, detail: i32): void {
    this.add(Action.Open, kind, detail);
  }

  openWith(kind: Kind, start: i32, end: i32): void {
    this.add(Action.OpenWith, kind, 0);
    this.addBytes(start, end);
  }

  /** @inline */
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
    this.add(Action.Formula, bit(isDisplayed), 0);
    this.addBytes(start, end);
  }

  /** It is generic so that the calls to a writer of a known class are direct. */
  replay<Next extends Writer>(writer: Next): void {
    const stop = this.events.end;
    for (let at = this.events.start; at < stop; ) {
      const action = wordAt(at) & ACTION_MASK;
      const kind = wordAt(at) >> ACTION_BITS;
      const value = wordAt(at + 4);
      at += HEADER_BYTES;
      if (action === Action.Open) writer.open(kind, value);
      else if (action === Action.Close) writer.close(kind);
      else {
        const end = at + value;
        if (action === Action.Text) writer.text(at, end);
        else if (action === Action.Code) writer.code(at, end);
        else if (action === Action.OpenWith) writer.openWith(kind, at, end);
        else writer.formula(at, end, kind === 1);
        at = end;
      }
    }
  }

  /** Joins the pieces of one run. */
  private addRun(action: Action, start: i32, end: i32): void {
    if (this.lastAction !== action) this.add(action, 0, 0);
    this.addBytes(start, end);
  }

  /** Adds them to the last event. @inline */
  private addBytes(start: i32, end: i32): void {
    const events = this.events;
    events.append(start, end);
    setWord(events.start + this.last + 4, events.length - this.last - HEADER_BYTES);
    this.size += end - start;
  }

  /** @inline */
  private add(action: Action, kind: i32, detail: i32): void {
    const events = this.events;
    events.reserve(HEADER_BYTES);
    const at = events.end;
    this.last = events.length;
    this.lastAction = action;
    this.size += BYTES_PER_EVENT;
    events.length += HEADER_BYTES;
    setWord(at, action | (kind << ACTION_BITS));
    setWord(at + 4, detail);
  }
}
