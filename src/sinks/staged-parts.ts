/** New parts while they are out of sight. */

import { writing } from "../storage/output-error.js";
import { moveFile, StagedFile } from "../storage/staged-file.js";
import type { PartCodec, PartWriter } from "./part-format.js";

/** A group goes on in a new part after this much text. */
const PART_TEXT_BYTES = 256 << 20;

export class StagedParts {
  private readonly parts: { file: StagedFile; records: number }[] = [];
  private writer: PartWriter | undefined;
  private textBytes = 0;

  constructor(
    private readonly codec: PartCodec,
    private readonly pathOf: (index: number) => string,
    /** What errors call them. */
    private readonly name: string,
  ) {}

  get count(): number {
    return this.parts.length;
  }

  /** A record that adds no `textBytes` stays in the part that is open. */
  add(content: unknown, textBytes: number): void {
    writing(this.name, () => {
      if (textBytes > 0 && this.textBytes >= PART_TEXT_BYTES) this.close();
      this.writer ??= this.open();
      this.writer.add(content);
      this.parts[this.count - 1].records++;
      this.textBytes += textBytes;
    });
  }

  /** Removes the last records. Those before them in their part are copied to a new one, since Parquet cannot be cut. */
  async takeBack(count: number, onRecord: () => void): Promise<void> {
    this.close();
    for (let left = count; left > 0; ) {
      const [{ file, records }] = this.parts.splice(-1);
      const aside = `${file.path}.old`;
      let kept = records - left;
      left -= records;
      writing(this.name, () => moveFile(file.path, aside));
      for await (const some of kept > 0 ? this.codec.read(aside) : []) {
        onRecord();
        for (const { content } of some) if (kept-- > 0) this.add(content, 0);
        if (kept <= 0) break;
      }
    }
  }

  /** Returns the paths of the parts so far. */
  close(): string[] {
    writing(this.name, () => {
      this.writer?.end();
      if (this.writer) this.parts.at(-1)?.file.close();
    });
    this.writer = undefined;
    return this.parts.map(({ file }) => file.path);
  }

  discard(): void {
    for (const { file } of this.parts) file.discard();
  }

  private open(): PartWriter {
    const file = new StagedFile(this.pathOf(this.count));
    this.parts.push({ file, records: 0 });
    this.textBytes = 0;
    return this.codec.createWriter((bytes) => file.write(bytes));
  }
}
