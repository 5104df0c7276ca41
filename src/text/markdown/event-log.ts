/** Holds events back, to be sent on in order once it is known what to make of them. */

import { ByteBuffer, grown } from "../../html/byte-buffer.js";
import type { Detail, Kind, Writer } from "../writer.js";

const enum Action {
  Open,
  OpenWithDetail,
  Close,
  Text,
  Code,
  Formula,
  Exponent,
}

const ACTION_BITS = 3;
const ACTION_MASK = 7;
const BYTES_PER_EVENT = 16;

export class EventLog implements Writer {
  /** Each is an action, and above it a kind or the end of its bytes. */
  private events = new Int32Array(1 << 10);
  /** In order, for the events that have one. */
  private readonly details: Detail[] = [];
  private detailCount = 0;
  private readonly bytes = new ByteBuffer();
  private count = 0;
  private detailLength = 0;

  /** Roughly its memory. It does not depend on how text was cut into calls. */
  get size(): number {
    return this.bytes.length + this.detailLength + this.count * BYTES_PER_EVENT;
  }

  clear(): void {
    this.bytes.clear();
    this.count = this.detailCount = this.detailLength = 0;
  }

  open(kind: Kind, detail: Detail): void {
    if (detail !== 0) this.addDetail(detail);
    this.add(detail === 0 ? Action.Open : Action.OpenWithDetail, kind);
  }

  close(kind: Kind): void {
    this.add(Action.Close, kind);
  }

  text(view: DataView, start: number, end: number): void {
    this.addBytes(Action.Text, view, start, end);
  }

  code(view: DataView, start: number, end: number): void {
    this.addBytes(Action.Code, view, start, end);
  }

  formula(tex: string, isDisplayed: boolean): void {
    this.addDetail(tex);
    this.add(Action.Formula, +isDisplayed);
  }

  exponent(): void {
    this.add(Action.Exponent, 0);
  }

  replay(writer: Writer): void {
    const { events, details } = this;
    const { view } = this.bytes;
    let start = 0;
    let nextDetail = 0;
    for (let index = 0; index < this.count; index++) {
      const action = events[index] & ACTION_MASK;
      const value = events[index] >> ACTION_BITS;
      if (action <= Action.OpenWithDetail) writer.open(value, action === Action.Open ? 0 : details[nextDetail++]);
      else if (action === Action.Close) writer.close(value);
      else if (action === Action.Text) writer.text(view, start, value);
      else if (action === Action.Code) writer.code(view, start, value);
      else if (action === Action.Formula) writer.formula(details[nextDetail++] as string, value === 1);
      else writer.exponent();
      if (action === Action.Text || action === Action.Code) start = value;
    }
  }

  private addBytes(action: Action, view: DataView, start: number, end: number): void {
    if (this.count > 0 && (this.events[this.count - 1] & ACTION_MASK) === action) this.count--;
    this.bytes.append(view, start, end);
    this.add(action, this.bytes.length);
  }

  private addDetail(detail: Detail): void {
    if (typeof detail === "string") this.detailLength += detail.length;
    this.details[this.detailCount++] = detail;
  }

  private add(action: Action, value: number): void {
    if (this.count === this.events.length) this.events = grown(this.events, 0);
    this.events[this.count++] = action | (value << ACTION_BITS);
  }
}
