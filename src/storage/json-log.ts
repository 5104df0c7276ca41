/** A file of JSON lines that only grows. Threads may append to it side by side, and a torn line harms no other. */

import { closeSync, existsSync, fstatSync, openSync, readSync, rmSync } from "node:fs";
import { StringDecoder } from "node:string_decoder";
import { Byte } from "../extractor/bytes.js";
import { writing } from "./output-error.js";
import { contentOf } from "./output-files.js";
import { publishFile, withFolders, writeAll } from "./staged-file.js";
import { orUndefined } from "./system-errors.js";

const BLOCK_BYTES = 1 << 16;
const FIRST_READ_BYTES = 1024;

export class JsonLog<Entry> {
  private appender = -1;
  private reader = -1;
  private held = "";

  constructor(readonly path: string) {}

  /** The file is made by its first entry. */
  append(entry: Entry): void {
    this.hold(entry);
    this.flush();
  }

  /** Appends by the time of the next `flush` or `close`. */
  hold(entry: Entry): void {
    this.held += `${JSON.stringify(entry)}\n`;
    if (this.held.length >= BLOCK_BYTES) this.flush();
  }

  flush(): void {
    const { held, path } = this;
    if (held === "") return;
    this.held = "";
    writing(path, () => {
      if (this.appender < 0) this.appender = withFolders(path, () => openSync(path, "a"));
      writeAll(this.appender, Buffer.from(held));
    });
  }

  close(): void {
    try {
      this.flush();
    } finally {
      for (const descriptor of [this.appender, this.reader]) if (descriptor >= 0) closeSync(descriptor);
      this.appender = this.reader = -1;
    }
  }

  /** In one step, so that a kill leaves the old file or the new. A Buffer is a line as it stands. */
  replace(entries: Iterable<Entry | Buffer>, staging: string): void {
    writing(this.path, () => publishFile(staging, this.path, this.blocksOf(entries)));
  }

  remove(): void {
    this.held = "";
    this.close();
    writing(this.path, () => rmSync(this.path, { force: true }));
  }

  /** Nothing for a file that is not there, or for a torn line. */
  *entries(): Generator<Entry> {
    if (!existsSync(this.path)) return;
    const decoder = new StringDecoder();
    let rest = "";
    for (const chunk of contentOf(this.path)) {
      const lines = decoder.write(chunk).split("\n");
      lines[0] = rest + lines[0];
      rest = lines.pop() as string;
      for (const line of lines) {
        const entry = parseLine<Entry>(line);
        if (entry !== undefined) yield entry;
      }
    }
  }

  /** Each line with its line feed, if it has one, and its offset. */
  *linesFromEnd(): Generator<[line: Buffer, offset: number]> {
    if (!existsSync(this.path)) return;
    let rest = Buffer.alloc(0);
    for (let start = fstatSync(this.openReader()).size; start > 0; ) {
      const length = Math.min(start, Math.max(BLOCK_BYTES, rest.length));
      const block = Buffer.allocUnsafe(length + rest.length);
      start -= length;
      readSync(this.reader, block, 0, length, start);
      let end = length + rest.copy(block, length);
      while (end > 0) {
        const from = end > 1 ? block.lastIndexOf(Byte.LineFeed, end - 2) + 1 : 0;
        if (from === 0 && start > 0) break;
        yield [block.subarray(from, end), start + from];
        end = from;
      }
      rest = block.subarray(0, end);
    }
  }

  /** The entry whose line starts at this offset. */
  at(offset: number): Entry | undefined {
    for (let length = FIRST_READ_BYTES; ; length *= 8) {
      const bytes = Buffer.allocUnsafe(length);
      const count = readSync(this.openReader(), bytes, 0, length, offset);
      const end = bytes.indexOf(Byte.LineFeed);
      if (end >= 0 && end < count) return parseLine(bytes.toString("utf8", 0, end));
      if (count < length) return undefined;
    }
  }

  private *blocksOf(entries: Iterable<Entry | Buffer>): Generator<Buffer> {
    let [lines, length] = [[] as Buffer[], 0];
    for (const entry of entries) {
      lines.push(Buffer.isBuffer(entry) ? entry : Buffer.from(`${JSON.stringify(entry)}\n`));
      length += lines[lines.length - 1].length;
      if (length < BLOCK_BYTES) continue;
      yield Buffer.concat(lines);
      [lines, length] = [[], 0];
    }
    // Windows renames nothing over a file that is open.
    this.close();
    yield Buffer.concat(lines);
  }

  private openReader(): number {
    if (this.reader < 0) this.reader = openSync(this.path, "r");
    return this.reader;
  }
}

export function parseLine<Entry>(line: string): Entry | undefined {
  return orUndefined(() => JSON.parse(line)) ?? undefined;
}
