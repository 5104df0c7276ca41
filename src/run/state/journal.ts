/** The receipts of earlier runs. The last for each output counts. They stay on disk, and only an index is held. */

import { JsonLog } from "../../sinks/json-log.js";
import type { Destination } from "../../sinks/receipts.js";
import { writing } from "../../sinks/sink.js";
import { publishFile } from "../../sinks/staged-file.js";
import { NameTable } from "./name-table.js";

const LINES_A_STEP = 1024;

/** A long piece of synchronous work that yields now and then, so that its caller can serve workers and signals. */
export type Steps<Result = void> = Generator<void, Result>;

/** A set of line numbers, at one bit a line. */
export class LineSet {
  size = 0;
  private readonly words: number[] = [];

  has(line: number): boolean {
    return (this.words[line >>> 4] & (1 << (line & 15))) !== 0;
  }

  add(line: number): void {
    if (this.has(line)) return;
    while (this.words.length <= line >>> 4) this.words.push(0);
    this.words[line >>> 4] |= 1 << (line & 15);
    this.size++;
  }
}

export class Journal<Receipt extends { output: string }> {
  readonly log: JsonLog<Receipt>;
  /** The lines that were there when it was loaded. This run's own come after them. */
  lineCount = 0;
  private lines = new NameTable();
  private dead = new LineSet();

  constructor(
    private readonly destination: Destination,
    /** False for a receipt that only says that its output is gone. */
    private readonly standsForOutput: (receipt: Receipt) => boolean,
  ) {
    this.log = new JsonLog(destination.journal);
  }

  /** Drops torn lines from the file, and dead ones once they are a third of it. */
  *load(): Steps {
    const isTorn = yield* this.index();
    if (!isTorn && this.dead.size * 3 <= this.lineCount) return;
    this.replace(this.liveReceipts());
    yield* this.index();
  }

  /** In one step, so that a kill leaves the old file or the new. */
  replace(receipts: Iterable<Receipt>): void {
    const { journal, staging } = this.destination;
    writing(journal, () => publishFile(`${staging}/journal`, journal, textOf(receipts)));
  }

  /** The line of an output's last receipt. */
  lineOf(output: string): number | undefined {
    return this.lines.get(output);
  }

  get liveCount(): number {
    return this.lineCount - this.dead.size;
  }

  isLive(line: number): boolean {
    return !this.dead.has(line);
  }

  *visit(onReceipt: (receipt: Receipt, line: number) => void): Steps {
    for (const [receipt, line] of this.live()) {
      onReceipt(receipt, line);
      if (line % LINES_A_STEP === 0) yield;
    }
  }

  *live(): Generator<[Receipt, number]> {
    let line = 0;
    for (const receipt of this.log.entries()) {
      if (line === this.lineCount) return;
      if (this.isLive(line)) yield [receipt as Receipt, line];
      line++;
    }
  }

  private *index(): Steps<boolean> {
    this.lines = new NameTable();
    this.dead = new LineSet();
    this.lineCount = 0;
    let isTorn = false;
    for (const receipt of this.log.entries()) {
      const line = this.lineCount++;
      const isValid = typeof receipt?.output === "string";
      const earlier = isValid ? this.lines.set(receipt.output, line) : undefined;
      if (earlier !== undefined) this.dead.add(earlier);
      if (!isValid || !this.standsForOutput(receipt)) this.dead.add(line);
      isTorn ||= !isValid;
      if (line % LINES_A_STEP === 0) yield;
    }
    return isTorn;
  }

  private *liveReceipts(): Generator<Receipt> {
    for (const [receipt] of this.live()) yield receipt;
  }
}

function* textOf(receipts: Iterable<unknown>): Generator<string> {
  let text = "";
  for (const receipt of receipts) {
    text += `${JSON.stringify(receipt)}\n`;
    if (text.length < 1 << 16) continue;
    yield text;
    text = "";
  }
  yield text;
}
