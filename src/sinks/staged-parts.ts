/** New parts while they are out of sight. */

import { writing } from "../storage/output-error.js";
import { StagedFile } from "../storage/staged-file.js";
import type { PartCodec, PartWriter } from "./part-format.js";

/** A group goes on in a new part after this much text. */
const PART_TEXT_BYTES = 256 << 20;

export class StagedParts {
  private readonly files: StagedFile[] = [];
  private writer: PartWriter | undefined;
  private textBytes = 0;

  constructor(
    private readonly codec: PartCodec,
    private readonly pathOf: (index: number) => string,
    /** What errors call them. */
    private readonly name: string,
  ) {}

  get count(): number {
    return this.files.length;
  }

  /** A record that adds no `textBytes` stays in the part that is open. */
  add(content: unknown, textBytes: number): void {
    writing(this.name, () => {
      if (textBytes > 0 && this.textBytes >= PART_TEXT_BYTES) this.close();
      this.writer ??= this.open();
      this.writer.add(content);
      this.textBytes += textBytes;
    });
  }

  /** Returns the paths of the parts so far. */
  close(): string[] {
    writing(this.name, () => {
      this.writer?.end();
      if (this.writer) this.files.at(-1)?.close();
    });
    this.writer = undefined;
    return this.files.map(({ path }) => path);
  }

  discard(): void {
    for (const file of this.files) file.discard();
  }

  private open(): PartWriter {
    const file = new StagedFile(this.pathOf(this.files.length));
    this.files.push(file);
    this.textBytes = 0;
    return this.codec.createWriter((bytes) => file.write(bytes));
  }
}
