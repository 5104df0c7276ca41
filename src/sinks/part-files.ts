/**
 * The sink that writes the documents of a group into parts. The new records are staged, the old ones that stay are added
 * to them, and only then do the parts change places.
 */

import type { Document } from "../document/document.js";
import { JsonLog } from "../storage/json-log.js";
import { Refusal, writing } from "../storage/output-error.js";
import { removeFile, stampAt } from "../storage/output-files.js";
import { moveFile } from "../storage/staged-file.js";
import { FolderSink, type FolderSinkContext, rangeName } from "./folder-sink.js";
import { loadCodec, partName, partNamed } from "./formats.js";
import { PartExchange } from "./part-exchange.js";
import type { PartCodec, PartRecord } from "./part-format.js";
import { PartMembers } from "./part-members.js";
import { digestOf, type FreshRecord, type OldPart, PartMerge } from "./part-merge.js";
import type { OutputNote, Receipt, SourceNote } from "./receipt.js";
import type { NumberedRange, PlannedFile, Sink, Split } from "./sink.js";
import { StagedParts } from "./staged-parts.js";

export class PartFileSink extends FolderSink implements Sink {
  private readonly group: string;
  private readonly earlier: Receipt | undefined;
  private readonly members: PartMembers;
  private readonly wasIntact: boolean;
  /** The parts that this batch replaces. */
  private readonly old: string[];
  private readonly staged: StagedParts;
  private readonly fresh: JsonLog<FreshRecord>;
  private freshCount = 0;
  private file!: PlannedFile;
  private rangeNote: SourceNote | undefined;
  private isSplit = false;

  constructor(
    context: FolderSinkContext,
    private readonly codec: PartCodec,
  ) {
    super(context);
    const { group, receipt, parts = [], split, range } = this.task;
    this.group = group as string;
    this.earlier = receipt === undefined ? undefined : this.journal.at(receipt);
    this.members = new PartMembers(this.earlier?.sources ?? []);
    const { outputs = [], isUnsettled } = this.earlier ?? {};
    this.wasIntact = !isUnsettled && outputs.length === parts.length && outputs.every((part) => this.isAsNoted(part));
    // After a kill, the parts that the receipt names are the newer ones, and so are read first.
    const isNamed = (name: string): number => Number(outputs.some((output) => output.name === name));
    this.old = parts.filter((name) => !split?.kept.includes(name)).sort((one, other) => isNamed(other) - isNamed(one));
    // Each range has the part of its own number, and what is carried over comes after them all.
    const first = range?.index ?? (split ? Math.max(-1, ...split.indexes) + 1 : 0);
    this.staged = new StagedParts(codec, (index) => this.stagedPath(first + index), this.pathOf(this.nameOf(first)));
    this.fresh = this.logOf(first);
    // A try that lost its worker may have left some.
    this.unstage(first);
  }

  select(file: PlannedFile): SourceNote | undefined {
    this.file = file;
    return file.rival || file.member === undefined ? undefined : this.earlier?.sources[file.member];
  }

  isIntact(): boolean {
    return this.wasIntact;
  }

  remove(): void {
    this.members.all[this.file.member as number].state = "gone";
  }

  open(): void {}

  split(note: SourceNote, ranges: NumberedRange[], isResuming: boolean): Split {
    const split = this.rangesLeft(this.group, note, ranges, isResuming && this.earlier !== undefined);
    this.isSplit = true;
    // With nothing to replace, each range appears as it ends, and needs a receipt that leads to it.
    if (this.old.every((name) => split.kept.includes(name)))
      this.writeReceipt([{ ...split.note, isPartial: true }], []);
    return split;
  }

  write(document: Document): undefined {
    const { codec, task } = this;
    const content = codec.encode(document);
    // A range is small enough for one part.
    this.staged.add(content, task.range ? 0 : document.text.length);
    this.freshCount++;
    const part = task.range?.index ?? this.staged.count - 1;
    if (this.old.length > 0) this.fresh.hold([document.id, part, digestOf(codec, content)]);
    else if (this.destination.changes !== undefined) this.fresh.hold([document.id, part]);
  }

  spare(id: string): void {
    if (this.old.length > 0) this.fresh.hold([id]);
  }

  discard(): void {}

  async takeBack(count: number): Promise<void> {
    const { fresh, context } = this;
    await this.staged.takeBack(count, context.onRecord);
    this.freshCount -= count;
    function* first(records: number): Generator<FreshRecord> {
      let left = records;
      for (const record of fresh.entries()) if (record[1] === undefined || left-- > 0) yield record;
    }
    fresh.flush();
    fresh.replace(first(this.freshCount), `${context.ownStaging}/ids`);
  }

  close(note: SourceNote): void {
    if (this.task.range) this.rangeNote = note;
    else this.members.noteRead(this.file.member, note, this.file.rival === "kept");
  }

  async end(isComplete: boolean): Promise<boolean> {
    const { range, split } = this.task;
    const waitsForOthers = isComplete && range !== undefined && this.old.length > 0;
    try {
      this.fresh.close();
      if (!isComplete || this.isSplit) return isComplete;
      if (waitsForOthers) this.staged.close();
      else if (range) this.rangeNote && this.publishRange(range, this.rangeNote);
      else if (!this.members.areUntouched || !this.wasIntact || split) await this.replaceParts();
      return !waitsForOthers;
    } finally {
      if (!waitsForOthers) {
        this.staged.discard();
        this.fresh.remove();
      }
      this.closeLogs();
    }
  }

  private nameOf(index: number): string {
    return partName(this.group, index, this.extension);
  }

  /** The ranges of an archive are published by another thread than those that staged them. */
  private stagedPath(index: number): string {
    return `${this.destination.staging}/${this.group}.${index}`;
  }

  private logOf(index: number): JsonLog<FreshRecord> {
    return new JsonLog(`${this.stagedPath(index)}.ids`);
  }

  private unstage(index: number): void {
    removeFile(this.destination.staging, `${this.group}.${index}`);
    this.logOf(index).remove();
  }

  private writeReceipt(sources: SourceNote[], outputs: OutputNote[], isUnsettled?: true): void {
    this.journal.append({ group: this.group, options: this.destination.textOptions, sources, outputs, isUnsettled });
  }

  private publishRange(range: NumberedRange, note: SourceNote): void {
    const [path] = this.staged.close();
    const { made, found, written, isPartial } = note;
    const name = this.nameOf(range.index);
    const manifest = this.manifestOf(this.group);
    if (path) manifest.hold({ made, range: rangeName(range), output: { name, stamp: stampAt(path) as string } });
    if (!isPartial) manifest.hold({ made, range: rangeName(range), done: { found, written } });
    manifest.close();
    if (path === undefined) return;
    for (const [id] of this.fresh.entries()) this.changes.log("added", id, name);
    if (this.destination.changes === undefined) this.changes.count("added", this.freshCount);
    this.changes.commit(() => writing(this.pathOf(name), () => moveFile(path, this.pathOf(name))));
  }

  private async replaceParts(): Promise<void> {
    const { old, members, group, extension } = this;
    const { split, isCheck } = this.task;
    // The ranges of an archive have waited if there were parts to replace, and otherwise have appeared already.
    const [waiting, published] = old.length > 0 ? [split?.indexes ?? [], []] : [[], split?.indexes ?? []];
    const merge = new PartMerge([...waiting.map((index) => this.logOf(index)), this.fresh]);
    const pruned = await this.carryOver(merge);
    const notes = members.notes(!this.wasIntact);
    if (isCheck || (notes.length === 0 && old.length === 0 && this.earlier === undefined)) return;

    const staying = [...(split?.kept ?? []), ...published.map((index) => this.nameOf(index))];
    const parts = merge.hasDifference
      ? { old, staying, staged: [...waiting.map((index) => this.stagedPath(index)), ...this.staged.close()] }
      : { old: [], staying: [...staying, ...old], staged: [] };
    const exchange = new PartExchange({ out: this.destination.out, group, extension, ...parts });
    for (const [change, id, part] of merge.changes())
      this.changes.log(change, id, exchange.nameOf(this.stagedPath(part)));
    if (old.length === 0 && this.destination.changes === undefined) this.changes.count("added", this.freshCount);
    this.changes.commit(() => {
      if (exchange.isAtomic) this.writeReceipt(notes, exchange.outputs);
      // With no sources left, the earlier receipt must stand until its parts are gone.
      else if (notes.length > 0) this.writeReceipt(notes, exchange.outputs, true);
      exchange.make();
      if (!exchange.isAtomic) this.writeReceipt(notes, exchange.outputs);
    });
    this.context.events.pruned(pruned);
    if (!notes.some(({ isPartial }) => isPartial)) this.manifestOf(group).remove();
    for (const index of waiting) this.unstage(index);
  }

  /** Returns how many records it has left out because their source is gone. */
  private async carryOver(merge: PartMerge): Promise<number> {
    const { events, settings, onRecord } = this.context;
    const parts: OldPart[] = [];
    for (const name of this.old) {
      const { format = settings.format } = partNamed(name) ?? {};
      const codec = format === settings.format ? this.codec : await loadCodec({ ...settings, format });
      parts.push({ name, path: this.pathOf(name), codec });
    }
    let pruned = 0;
    const carry = ({ id, content }: PartRecord, { name }: OldPart, isSpared: boolean): boolean => {
      const owner = this.members.ownerOf(id);
      const stays = isSpared || owner?.state === "unread" || owner?.state === "partial";
      if (stays && name.endsWith(this.extension)) {
        this.staged.add(content, 0);
        if (owner && owner.state !== "unread") owner.note.written++;
        return true;
      }
      this.requireOwn(id, name);
      if (owner?.state === "gone") pruned++;
      this.changes.log("removed", id, name);
      return false;
    };
    const onDamage = ({ name, path }: OldPart, { message }: Error): void => {
      this.requireOwn("", name);
      const isLoss = this.members.all.some(({ state }) => state === "unread" || state === "partial");
      const outcome = isLoss ? "is lost until its sources are read again" : "has been made again";
      events[isLoss ? "failed" : "notice"](
        path,
        "damaged-output",
        `what cannot be read of this part ${outcome} (${message})`,
      );
    };
    await merge.compare(parts, { carry, onDamage, onRecord });
    for (const [change, id] of parts.length > 0 ? merge.changes() : [])
      if (change === "changed") this.requireOwn(id, parts[0].name);
    merge.hasDifference ||= this.old.some((name) => !name.endsWith(this.extension));
    return pruned;
  }

  private requireOwn(id: string, part: string): void {
    if (this.context.settings.overwrite) return;
    if (this.earlier === undefined) throw new Refusal(`${this.pathOf(part)} is there already, and is not ours`);
    if (this.members.ownerOf(id)?.isRival) throw new Refusal(`${this.pathOf(part)} holds ${id} from another source`);
  }
}
