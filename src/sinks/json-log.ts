/** A file of JSON lines that only grows. Threads may append to it side by side, and a torn line harms no other. */

import { closeSync, existsSync, openSync } from "node:fs";
import { StringDecoder } from "node:string_decoder";
import { chunksOf } from "../sources/page-file.js";
import { writeAll, writing } from "./sink.js";

export class JsonLog<Entry> {
  private descriptor = -1;

  constructor(readonly path: string) {}

  /** The file is made by its first entry. */
  append(entry: Entry): void {
    writing(this.path, () => {
      if (this.descriptor < 0) this.descriptor = openSync(this.path, "a");
      writeAll(this.descriptor, Buffer.from(`${JSON.stringify(entry)}\n`));
    });
  }

  close(): void {
    if (this.descriptor >= 0) closeSync(this.descriptor);
    this.descriptor = -1;
  }

  /** Nothing for a file that is not there, and undefined for a torn line. */
  *entries(): Generator<Entry | undefined> {
    if (!existsSync(this.path)) return;
    const decoder = new StringDecoder();
    let rest = "";
    for (const chunk of chunksOf(this.path)) {
      const lines = decoder.write(chunk).split("\n");
      lines[0] = rest + lines[0];
      rest = lines.pop() as string;
      for (const line of lines) yield parsed<Entry>(line);
    }
    if (rest !== "") yield undefined;
  }
}

function parsed<Entry>(line: string): Entry | undefined {
  try {
    return JSON.parse(line) ?? undefined;
  } catch {
    return undefined;
  }
}
