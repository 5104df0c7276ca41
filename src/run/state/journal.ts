/** One shard's log of receipts. Its first line says where the output folder was, and a group's last receipt counts. */

import { existsSync } from "node:fs";
import { Byte } from "../../extractor/bytes.js";
import type { Receipt } from "../../sinks/receipt.js";
import { JsonLog, parseLine } from "../../storage/json-log.js";
import { NameTable } from "../../storage/name-table.js";
import { relocator, type Whereabouts } from "./source-paths.js";

export type JournalLine = Receipt | { home: string };

/** Text files and parts can share a folder, and have a journal each. */
export type JournalKind = "texts" | "parts";

export function journalPath(folder: string, kind: JournalKind, shard: number): string {
  return `${folder}/${kind}.${shard}.jsonl`;
}

export class Journal {
  private readonly log: JsonLog<JournalLine>;
  private isWorthCompacting = false;

  constructor(
    path: string,
    private readonly whereabouts: Whereabouts,
  ) {
    this.log = new JsonLog(path);
  }

  /** The receipts that count, with their offsets, from the last to the first. */
  *receipts(): Generator<[Receipt, number]> {
    const relocate = this.relocator();
    const groups = new NameTable();
    let [liveBytes, allBytes] = [0, 0];
    for (const [line, offset] of this.log.linesFromEnd()) {
      const isWhole = line[line.length - 1] === Byte.LineFeed;
      const receipt = isWhole ? parseLine<Receipt>(line.toString()) : undefined;
      // A line that is appended to a torn one would be lost with it.
      this.isWorthCompacting ||= !isWhole;
      if (offset > 0) allBytes += line.length;
      if (typeof receipt?.group !== "string" || groups.set(receipt.group, 0) !== undefined) continue;
      if (receipt.sources.length === 0) continue;
      liveBytes += line.length;
      yield [relocate?.(receipt) ?? receipt, offset];
    }
    this.isWorthCompacting ||= liveBytes * 3 < allBytes * 2;
  }

  at(offset: number): Receipt {
    return this.log.at(offset) as Receipt;
  }

  /** Workers read the file as it stands, so after a move it is written again before any offset is taken. */
  settle(staging: string): void {
    if (this.relocator() === undefined) return;
    const receipts = this.receipts();
    function* lines(home: string): Generator<JournalLine> {
      yield { home };
      for (const [receipt] of receipts) yield receipt;
    }
    this.log.replace(lines(this.whereabouts.home), staging);
  }

  /** Drops the dead lines once they are a third of the file, and mends `offsets`, which are those that `receipts` gave. */
  compact(offsets: number[], staging: string): void {
    if (!this.isWorthCompacting) return;
    const { log } = this;
    function* lines(home: string): Generator<Buffer> {
      const first = Buffer.from(`${JSON.stringify({ home })}\n`);
      let [next, position] = [0, first.length];
      yield first;
      for (const [line, offset] of log.linesFromEnd()) {
        if (offset !== offsets[next]) continue;
        offsets[next++] = position;
        position += line.length;
        yield line;
      }
    }
    log.replace(lines(this.whereabouts.home), staging);
  }

  /** Comes before any receipt is appended. */
  begin(): void {
    if (!existsSync(this.log.path)) this.log.append({ home: this.whereabouts.home });
    this.close();
  }

  close(): void {
    this.log.close();
  }

  private relocator(): ReturnType<typeof relocator> {
    const first = existsSync(this.log.path) ? this.log.at(0) : undefined;
    return first && "home" in first ? relocator(first.home, this.whereabouts) : undefined;
  }
}
