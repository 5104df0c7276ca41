/** The sink that writes the documents of a group of files into parts. The parts appear when the group is done. */

import { existsSync, rmSync, type Stats } from "node:fs";
import type { InputFile } from "../sources/listing/listing.js";
import { JsonLog } from "./json-log.js";
import type { Destination, PartMember, PartReceipt } from "./receipts.js";
import type { OutputRecord, PartEncoder } from "./record.js";
import { type CreateEncoder, RecordSink } from "./record-sink.js";
import { type FileOutcome, writing } from "./sink.js";
import { StagedFile } from "./staged-file.js";
import { sourceStamp } from "./stamps.js";

/** A group goes on in a new part after this much text. */
const PART_TEXT_BYTES = 256 << 20;

/** Matches the names of our parts. It captures the shard. */
export const PART_NAME = /^part-(?:(\d+of\d+)-)?[\da-f]{16}-\d{3,}\.(?:jsonl(?:\.gz|\.zst)?|parquet)$/;

export class PartFileSink extends RecordSink {
  private readonly members: PartMember[] = [];
  private member: PartMember | undefined;
  private readonly files: StagedFile[] = [];
  private readonly parts: PartReceipt["parts"] = [];
  private encoder: PartEncoder | undefined;
  private textBytes = 0;

  constructor(
    private readonly destination: Destination,
    private readonly group: string,
    private readonly extension: string,
    private readonly createEncoder: CreateEncoder,
  ) {
    super();
  }

  override beginFile({ path }: InputFile, stats: Stats): void {
    this.member = { path, device: stats.dev, stamp: sourceStamp(stats), found: 0 };
  }

  /** A file that failed and gave nothing is no member, so trying it again does not cost the group's other files. */
  override endFile({ written, found, isWhole }: FileOutcome): void {
    const member = this.member as PartMember;
    if (written > 0 || isWhole) this.members.push({ ...member, found, stamp: isWhole ? member.stamp : undefined });
  }

  protected add(record: OutputRecord): undefined {
    writing(this.pathOf(this.parts.length), () => {
      this.encoder ??= this.openPart();
      this.encoder.add(record);
      this.textBytes += record.text.length;
      if (this.textBytes >= PART_TEXT_BYTES) this.closePart();
    });
  }

  end(isComplete: boolean): boolean {
    try {
      if (isComplete) writing(this.pathOf(0), () => this.publish());
    } finally {
      for (const file of this.files) file.discard();
    }
    return isComplete;
  }

  private nameOf(index: number): string {
    return `${this.group}-${String(index).padStart(3, "0")}${this.extension}`;
  }

  private pathOf(index: number): string {
    return `${this.destination.out}/${this.nameOf(index)}`;
  }

  private openPart(): PartEncoder {
    const file = new StagedFile(`${this.destination.staging}/part-${this.files.length}`);
    this.files.push(file);
    this.textBytes = 0;
    return this.createEncoder((bytes) => file.write(bytes));
  }

  private closePart(): void {
    if (this.encoder === undefined) return;
    this.encoder.end();
    this.encoder = undefined;
    this.parts.push([this.nameOf(this.parts.length), this.files[this.parts.length].close()]);
  }

  private publish(): void {
    this.closePart();
    const { parts, members, destination } = this;
    // Documents may have moved between the group's parts, so the old ones go first. The first is replaced in one step.
    let count = 1;
    while (existsSync(this.pathOf(count))) count++;
    while (count > Math.min(parts.length, 1)) rmSync(this.pathOf(--count), { force: true });
    const journal = new JsonLog<PartReceipt>(destination.journal);
    try {
      journal.append({ output: this.group, fingerprint: destination.fingerprint, parts, members });
    } finally {
      journal.close();
    }
    for (const [index, file] of this.files.entries()) file.publish(this.pathOf(index));
  }
}
