/** The sink that writes a file for each document. */

import { crc32 } from "node:zlib";
import { type Document, idOf } from "../document/document.js";
import { ByteBuffer } from "../extractor/byte-buffer.js";
import type { JsonLog } from "../storage/json-log.js";
import { Refusal, writing } from "../storage/output-error.js";
import { contentOf, isPrefixOf, removeFile, sizeIn, stampAt } from "../storage/output-files.js";
import { moveFile, StagedFile } from "../storage/staged-file.js";
import { FolderSink, rangeName } from "./folder-sink.js";
import { isVersioned, type ManifestEntry, type OutputNote, type Receipt, type SourceNote } from "./receipt.js";
import type { DocumentPlace, NumberedRange, PlannedFile, Sink, Split } from "./sink.js";
import { appendTextFile } from "./text-format.js";
import { type TextFile, UncheckedTexts } from "./unchecked-texts.js";

type Written = Pick<OutputNote, "stamp" | "checksum">;

export class TextFileSink extends FolderSink implements Sink {
  private readonly content = new ByteBuffer();
  private file!: PlannedFile;
  private note!: SourceNote;
  private earlier: Receipt | undefined;
  private earlierOutputs: Map<string, { output: OutputNote; key?: string }> | undefined;
  /** There while an archive is being read. */
  private manifest: JsonLog<ManifestEntry> | undefined;
  private readonly unchecked = new UncheckedTexts(this.context.ownStaging);
  private staged: StagedFile | undefined;
  private checksum = 0;
  private adopted = 0;

  select(file: PlannedFile): SourceNote | undefined {
    this.file = file;
    this.earlier = file.receipt === undefined ? undefined : this.journal.at(file.receipt);
    this.earlierOutputs = undefined;
    this.adopted = 0;
    return file.rival ? undefined : this.earlier?.sources[0];
  }

  isIntact(): boolean {
    const { hasManifest, sources } = this.earlier as Receipt;
    if (!hasManifest) return !this.file.isDoubtful;
    const current = [...this.outputsIn(this.file.output).values()].filter(({ made }) => made === sources[0].made);
    return current.length >= sources[0].written && current.every(({ output }) => this.isAsNoted(output));
  }

  /** An output that someone has changed stays, and so does its receipt, so that it goes on being counted. */
  remove(): void {
    const { group, sources } = this.earlier as Receipt;
    const outputs = [...this.ownOutputs().values()];
    const left = outputs.filter(({ output, key }) => !this.removeOutput(output, sources[0].name, key));
    this.context.events.pruned(outputs.length - left.length);
    if (left.length > 0) return;
    this.journal.append({ group, sources: [], outputs: [] });
    this.manifestOf(group).remove();
  }

  open(note: SourceNote, isArchive: boolean): void {
    this.note = note;
    if (!isArchive) return;
    this.manifest = this.manifestOf(this.file.output);
    // Each file in the manifest needs a receipt that leads to it.
    if (!this.task.split)
      this.writeReceipt({ ...note, written: this.earlier?.sources[0].written ?? 0, isPartial: true });
  }

  split(note: SourceNote, ranges: NumberedRange[], isResuming: boolean): Split {
    this.open(note, true);
    return { ...this.rangesLeft(this.file.output, note, ranges, isResuming), kept: [] };
  }

  append(text: Buffer): void {
    writing(this.pathOf(this.file.output), () => this.stage(text));
  }

  write(document: Document, place: DocumentPlace): undefined {
    const { content } = this;
    const name = this.nameOf(place);
    const path = this.pathOf(name);
    content.clear();
    appendTextFile(content, document, this.staged !== undefined);
    writing(path, () => {
      const found = this.destination.isEmpty ? undefined : stampAt(path);
      const replaces = found === undefined ? undefined : this.compare(name, found, content.content());
      if (replaces === "same") {
        this.adopted++;
        const output = { name, stamp: found as string, checksum: crc32(content.content(), this.checksum) };
        this.take({ id: document.id, key: place.key, output }, place);
      } else if (!this.task.isCheck) {
        const staged = this.stage(content.content());
        const output = { name, stamp: staged.close(), checksum: this.checksum, replaces };
        this.take({ id: document.id, key: place.key, output, staged: staged.path, isNew: found === undefined }, place);
        this.staged = undefined;
      }
    });
    this.discard();
  }

  spare(_id: string, place: DocumentPlace): void {
    const earlier = this.ownOutputs().get(this.nameOf(place));
    if (earlier) this.noteOutput(earlier.output, place);
  }

  discard(): void {
    this.staged?.discard();
    this.staged = undefined;
    this.checksum = 0;
  }

  takeBack(count: number): void {
    if (this.task.isCheck) return;
    // A read of these very bytes that was cut off has left text that is no better.
    const { found, made } = this.earlier?.sources[0] ?? {};
    const isSame = made === this.note.made && !this.file.isStream && isVersioned(made);
    const leftovers = found === 0 && isSame ? this.outputsIn(this.file.output) : undefined;
    this.unchecked.takeBack(count, ({ key, output, isNew }) => {
      if (isNew || leftovers?.get(output.name)?.made === this.note.made) this.removeOutput(output, this.note.name, key);
    });
  }

  close(note: SourceNote): void {
    const { manifest, earlier, file } = this;
    const { range, isCheck } = this.task;
    for (const text of this.unchecked.release()) writing(this.pathOf(text.output.name), () => this.publish(text));
    if (isCheck) {
      const hasOthers = manifest && file.rival === "kept" && this.adopted < (earlier as Receipt).sources[0].written;
      if (hasOthers) throw this.refusal(file.output);
    } else if (manifest === undefined) {
      // A filter has dropped the page.
      if (note.written === 0 && !note.isPartial) this.dropPage(note);
    } else if (range === undefined) {
      this.closeArchive(manifest, note);
    } else if (!note.isPartial) {
      manifest.append({ made: note.made, range: rangeName(range), done: { found: note.found, written: note.written } });
    }
    manifest?.close();
    this.manifest = undefined;
  }

  async end(): Promise<boolean> {
    this.discard();
    this.unchecked.close();
    this.manifest?.close();
    this.closeLogs();
    return true;
  }

  private take(text: TextFile, { stream }: DocumentPlace): void {
    const isUnchecked = stream !== undefined && !this.task.isCheck;
    if (!isUnchecked || text.isNew) this.publish(text);
    if (isUnchecked) this.unchecked.add(text);
  }

  private publish(text: TextFile): void {
    const { id, output, staged, isNew } = text;
    this.noteOutput(output, text);
    if (staged === undefined) return;
    this.changes.log(isNew ? "added" : "changed", id, output.name);
    this.changes.commit(() => moveFile(staged, this.pathOf(output.name)));
  }

  private nameOf({ outputName }: DocumentPlace): string {
    const { output } = this.file;
    if (outputName !== undefined) return `${output}/${outputName}${this.extension}`;
    // Only its content tells whether a stream is a page.
    return output.endsWith(this.extension) ? output : output + this.extension;
  }

  /** Whether the file that is there has the text already, or else what it is. Throws if it may not be replaced. */
  private compare(name: string, found: string, rest: Buffer): "same" | Written | undefined {
    const { staged } = this;
    const path = this.pathOf(name);
    const size = sizeIn(found);
    const newSize = rest.length + (staged ? sizeIn(stampAt(staged.path) as string) : 0);
    function* text(): Generator<Buffer> {
      if (staged) yield* contentOf(staged.path);
      yield rest;
    }
    if (size === newSize && isPrefixOf(path, text())) return "same";
    const earlier = this.file.rival === "kept" ? undefined : this.ownOutputs().get(name)?.output;
    const written = earlier && this.writtenAs(earlier, found);
    // A power cut can leave an output empty or short.
    if (written || this.context.settings.overwrite || (earlier && isPrefixOf(path, text()))) return written;
    throw earlier ? new Refusal(`${path} has been changed since it was written`) : this.refusal(name);
  }

  private refusal(name: string): Refusal {
    const owner = this.file.rival === "kept" ? this.earlier?.sources[0].path : undefined;
    const problem = owner ? `holds the text of another source, ${owner}` : "is there already, and is not ours";
    return new Refusal(`${this.pathOf(name)} ${problem}`);
  }

  /** The file that is there, if it is one that we wrote or a copy of it. A state of format 1 has no checksums. */
  private writtenAs(output: OutputNote, found: string): Written | undefined {
    const isCopy = ({ stamp, checksum }: Written): boolean => {
      if (sizeIn(stamp) !== sizeIn(found)) return false;
      let actual = 0;
      for (const chunk of contentOf(this.pathOf(output.name))) actual = crc32(chunk, actual);
      return checksum === undefined || checksum === actual;
    };
    const match = [output, output.replaces].find((one) => one && (one.stamp === found || isCopy(one)));
    return match && { stamp: found, checksum: match.checksum };
  }

  private ownOutputs(): Map<string, { output: OutputNote; key?: string }> {
    const { earlier } = this;
    this.earlierOutputs ??= earlier?.hasManifest
      ? this.outputsIn(earlier.group)
      : new Map(earlier?.outputs.map((output) => [output.name, { output }]));
    return this.earlierOutputs;
  }

  private noteOutput(output: OutputNote, { key }: DocumentPlace): void {
    const { note, manifest } = this;
    const { range, isCheck } = this.task;
    if (manifest === undefined) this.writeReceipt({ ...note, found: 1, written: 1 }, [output]);
    else if (!isCheck) manifest.append({ made: note.made, range: range && rangeName(range), output, key });
  }

  private writeReceipt(note: SourceNote, outputs: OutputNote[] = []): void {
    if (this.task.isCheck) return;
    const hasManifest = this.manifest !== undefined || undefined;
    this.journal.append({ group: this.file.output, sources: [note], outputs, hasManifest });
  }

  /** False if it stays, because someone has changed it. */
  private removeOutput(output: OutputNote, source: string, key = ""): boolean {
    const found = stampAt(this.pathOf(output.name));
    if (found === undefined) return true;
    if (output.name.split("/").includes("..") || !this.writtenAs(output, found)) return false;
    this.changes.log("removed", idOf(source, { key }), output.name);
    this.changes.commit(() => removeFile(this.destination.out, output.name));
    return true;
  }

  private dropPage(note: SourceNote): void {
    if (this.file.rival === "kept") return;
    const left = this.earlier?.outputs.filter((output) => !this.removeOutput(output, note.name));
    this.writeReceipt(note, left);
  }

  /** Removes the files of the documents that a good read no longer gave, and the manifest's outdated lines. */
  private closeArchive(manifest: JsonLog<ManifestEntry>, note: SourceNote): void {
    let { written } = note;
    if (this.earlier?.hasManifest) {
      const outputs = [...this.outputsIn(this.file.output).values()];
      // Text is not outdated by Markdown, nor the other way round.
      const left = outputs.filter(
        ({ made, output, key }) =>
          note.isPartial ||
          made === note.made ||
          !output.name.endsWith(this.extension) ||
          !this.removeOutput(output, note.name, key),
      );
      const ranges = note.isPartial
        ? [...manifest.entries()].filter(({ made, done }) => done && made === note.made)
        : [];
      manifest.replace(
        [...left, ...new Map(ranges.map((entry) => [entry.range, entry])).values()],
        `${this.context.ownStaging}/manifest`,
      );
      if (note.isPartial) written = left.filter(({ output }) => stampAt(this.pathOf(output.name))).length;
    }
    this.writeReceipt({ ...note, written });
  }

  private stage(text: Buffer): StagedFile {
    this.staged ??= new StagedFile(`${this.context.ownStaging}/text`);
    this.staged.write(text);
    this.checksum = crc32(text, this.checksum);
    return this.staged;
  }
}
