/** A file of JSON lines that only grows. Threads may append to it side by side, and a torn line harms no other. */

import { closeSync, existsSync, openSync } from "node:fs";
import { StringDecoder } from "node:string_decoder";
import { fileChunks } from "../sources/page-file.js";
import { writeAll, writing } from "./sink.js";

export class JsonLog<Entry> {
  private descriptor = -1;

  constructor(readonly path: string) {}

  /** The file is made by its first entry. */
  append(entry: Entry): void {
    this.appendText(`${JSON.stringify(entry)}\n`);
  }

  close(): void {
    if (this.descriptor >= 0) closeSync(this.descriptor);
    this.descriptor = -1;
  }

  /** Nothing for a file that is not there, and undefined for a torn line. */
  *entries(): Generator<Entry | undefined> {
    if (!existsSync(this.path)) return;
    const descriptor = openSync(this.path, "r");
    try {
      const decoder = new StringDecoder();
      let rest = "";
      for (const chunk of fileChunks(descriptor, 0)) {
        const lines = decoder.write(chunk).split("\n");
        lines[0] = rest + lines[0];
        rest = lines.pop() as string;
        for (const line of lines) yield parsed<Entry>(line);
      }
      if (rest !== "") yield undefined;
    } finally {
      closeSync(descriptor);
    }
  }

  private appendText(text: string): void {
    writing(this.path, () => {
      if (this.descriptor < 0) this.descriptor = openSync(this.path, "a");
      writeAll(this.descriptor, Buffer.from(text));
    });
  }
}

function parsed<Entry>(line: string): Entry | undefined {
  try {
    return JSON.parse(line) ?? undefined;
  } catch {
    return undefined;
  }
}
