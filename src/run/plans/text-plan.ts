/** The plan for a file a document: leaves out what is up to date, and finds the outputs whose source is gone. */

import type { Stats } from "node:fs";
import { basename, extname, resolve } from "node:path";
import { JsonLog } from "../../sinks/json-log.js";
import { manifestOf, removeArchiveTexts, removeText, type TextReceipt } from "../../sinks/receipts.js";
import { writing } from "../../sinks/sink.js";
import { isAsWritten, outputStamp, sourceStamp, stampAt, statusOf } from "../../sinks/stamps.js";
import { archiveFormat } from "../../sources/formats.js";
import type { Inputs } from "../../sources/listing/inputs.js";
import type { InputFile } from "../../sources/listing/listing.js";
import { isInside, RealNames } from "../../storage/paths.js";
import { isInShard } from "../shards.js";
import { Journal, LineSet, type Steps } from "../state/journal.js";
import { NameTable } from "../state/name-table.js";
import type { OutputFolder } from "../state/output-folder.js";
import { WHOLE_FILE } from "../tally.js";
import { type PlanContext, SimplePlan } from "./plan.js";

const claimOf = ({ source, made, stamp }: Omit<TextReceipt, "output">): string => `${source}\0${made}\0${stamp}`;

export class TextPlan extends SimplePlan {
  private readonly journal: Journal<TextReceipt>;
  /** The line of each receipt, by all that must still be true for it to hold. */
  private readonly claims = new NameTable();
  private readonly archives = new Map<number, TextReceipt>();
  private readonly listedLines = new LineSet();
  private readonly realNames = new RealNames();
  /** The real output folder, if inputs may lie in it. */
  private readonly sharedOut: string | undefined;

  constructor(
    private readonly context: PlanContext,
    private readonly folder: OutputFolder,
    private readonly extension: string,
    { roots, files }: Inputs,
  ) {
    super(context.queue, false);
    this.journal = new Journal(folder.destination, (receipt) => receipt.source !== undefined);
    const out = folder.real;
    this.sharedOut = files.length > 0 || roots.some(({ real }) => isInside(real, out)) ? out : undefined;
  }

  override *begin(): Steps {
    this.adoptOtherSplits();
    yield* this.journal.load();
    yield* this.journal.visit((receipt, line) => {
      this.context.missing.expect(receipt.source as string);
      if (!this.context.settings.resume) return;
      this.claims.set(claimOf(receipt), line);
      if (receipt.found !== undefined) this.archives.set(line, receipt);
    });
  }

  override add(file: InputFile): void {
    const { journal } = this;
    const { settings, tally } = this.context;
    const line = journal.liveCount > 0 ? journal.lineOf(file.output) : undefined;
    if (line !== undefined && journal.isLive(line)) {
      this.listedLines.add(line);
      if (settings.resume && this.isUpToDate(file, line)) tally.count("unchanged", this.archives.get(line)?.found ?? 1);
      else super.add({ ...file, hasOutput: true });
    } else if (this.wouldOverwriteNeighbour(file)) {
      tally.failed(
        file.path,
        WHOLE_FILE,
        "unwritable-name",
        `${file.output} is already there, and is not an earlier output`,
      );
    } else {
      super.add(file);
    }
  }

  override *end(): Steps {
    yield* super.end();
    const { journal } = this;
    const { settings, missing, orphans } = this.context;
    if (this.listedLines.size === journal.liveCount) return;
    const prunable = new LineSet();
    yield* journal.visit((receipt, line) => {
      if (this.listedLines.has(line)) return;
      const { output, source = "", device, stamp } = receipt;
      // Text is not superseded by Markdown, nor the other way round.
      const isSuperseded = missing.isSuperseded(source) && (stamp === undefined || extname(output) === this.extension);
      if (!isSuperseded && !missing.isGone(source, device)) return;
      if (isSuperseded || missing.isInScope(source)) prunable.add(line);
      orphans.found += this.countOutputs(receipt, () => true);
    });
    if (!settings.prune || missing.partialListing !== undefined) return;
    try {
      yield* journal.visit((receipt, line) => prunable.has(line) && this.prune(receipt));
    } finally {
      journal.log.close();
    }
  }

  /** Takes over the receipts of runs that were split into another number of shards since this shard last ran. */
  private adoptOtherSplits(): void {
    const { folder, journal } = this;
    const timeOf = (path: string): number => statusOf(path)?.mtimeMs ?? 0;
    const since = timeOf(journal.log.path);
    const others = folder.knownShards().filter(({ count }) => count !== folder.shard.count);
    const paths = others.map((shard) => `${folder.folderOf(shard)}/${basename(journal.log.path)}`);
    const newer = paths.filter((path) => timeOf(path) > since).sort((one, other) => timeOf(one) - timeOf(other));
    function* adopted(): Generator<TextReceipt> {
      for (const path of [journal.log.path, ...newer]) {
        for (const receipt of new JsonLog<TextReceipt>(path).entries()) {
          if (typeof receipt?.output === "string" && isInShard(receipt.output, folder.shard)) yield receipt;
        }
      }
    }
    if (newer.length > 0) journal.replace(adopted());
  }

  /** Where pages and their text share a folder, a `.txt` that we do not know is somebody's own. */
  private wouldOverwriteNeighbour({ path, output }: InputFile): boolean {
    const { sharedOut } = this;
    return (
      sharedOut !== undefined &&
      isInside(this.realNames.of(path), sharedOut) &&
      !!statusOf(`${sharedOut}/${output}`)?.isFile()
    );
  }

  private isUpToDate({ path, output }: InputFile, line: number): boolean {
    const { destination } = this.folder;
    const made = `${destination.fingerprint} ${stampAt(path, sourceStamp)}`;
    const isArchive = archiveFormat(path) !== undefined;
    const stamp = isArchive ? undefined : (stampAt(`${destination.out}/${output}`, outputStamp) ?? "missing");
    if (this.claims.get(claimOf({ source: resolve(path), made, stamp })) !== line) return false;
    if (!isArchive) return true;
    return (
      this.countOutputs({ output }, (stats, written) => outputStamp(stats) === written) ===
      this.archives.get(line)?.written
    );
  }

  /** How many of a receipt's outputs are there and pass the test. */
  private countOutputs({ output, stamp }: TextReceipt, test: (stats: Stats, stamp: string) => boolean): number {
    const { destination } = this.folder;
    let count = 0;
    for (const entry of stamp === undefined ? manifestOf(destination, output).entries() : [[output, stamp]]) {
      const stats = entry && statusOf(`${destination.out}/${entry[0]}`);
      if (entry && stats && test(stats, entry[1])) count++;
    }
    return count;
  }

  /** An output that someone has changed stays, and so does its receipt, so that it goes on being counted. */
  private prune(receipt: TextReceipt): void {
    const { destination } = this.folder;
    const { output, stamp } = receipt;
    this.context.orphans.pruned += this.countOutputs(receipt, isAsWritten);
    writing(`${destination.out}/${output}`, () =>
      stamp === undefined ? removeArchiveTexts(destination, output) : removeText(destination.out, output, stamp),
    );
    if (this.countOutputs(receipt, () => true) === 0) this.journal.log.append({ output });
  }
}
