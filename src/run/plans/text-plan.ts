/** The plan for a file a document: leaves out what is up to date, and finds the outputs whose source is gone. */

import { basename, extname, resolve } from "node:path";
import { JsonLog } from "../../sinks/json-log.js";
import { manifestOf, removeArchiveTexts, removeText, type TextReceipt } from "../../sinks/receipts.js";
import { writing } from "../../sinks/sink.js";
import { outputStamp, sourceStamp, stampAt, statusOf } from "../../sinks/stamps.js";
import { archiveFormat } from "../../sources/formats.js";
import type { InputFile } from "../../sources/listing/listing.js";
import { isInShard } from "../shards.js";
import { Journal, LineSet, type Steps } from "../state/journal.js";
import { NameTable } from "../state/name-table.js";
import type { OutputFolder } from "../state/output-folder.js";
import { type PlanContext, SimplePlan } from "./plan.js";

const claimOf = ({ source, made, stamp }: Omit<TextReceipt, "output">): string => `${source}\0${made}\0${stamp}`;

export class TextPlan extends SimplePlan {
  private readonly journal: Journal<TextReceipt>;
  /** The line of each receipt, by all that must still be true for it to hold. */
  private readonly claims = new NameTable();
  private readonly archives = new Map<number, TextReceipt>();
  private readonly listedLines = new LineSet();
  /** An output that one of these had under another name is superseded. */
  private readonly listedSources = new NameTable();

  constructor(
    private readonly context: PlanContext,
    private readonly folder: OutputFolder,
    private readonly extension: string,
  ) {
    super(context.queue, false);
    this.journal = new Journal(folder.destination, (receipt) => receipt.source !== undefined);
  }

  override *begin(): Steps {
    this.adoptOtherSplits();
    yield* this.journal.load();
    if (!this.context.settings.resume) return;
    yield* this.journal.visit((receipt, line) => {
      this.claims.set(claimOf(receipt), line);
      if (receipt.found !== undefined) this.archives.set(line, receipt);
    });
  }

  override add(file: InputFile): void {
    const { journal } = this;
    if (journal.liveCount > 0) {
      const line = journal.lineOf(file.output);
      const source = resolve(file.path);
      this.listedSources.set(source, 0);
      if (line !== undefined && journal.isLive(line)) {
        this.listedLines.add(line);
        if (this.context.settings.resume && this.isUpToDate(file, source, line)) {
          this.context.tally.count("unchanged", this.archives.get(line)?.found ?? 1);
          return;
        }
      }
    }
    super.add(file);
  }

  override *end(): Steps {
    yield* super.end();
    const { journal, context } = this;
    if (this.listedLines.size === journal.liveCount) return;
    const orphans = new LineSet();
    yield* journal.visit((receipt, line) => {
      if (this.listedLines.has(line) || !this.isOrphan(receipt)) return;
      orphans.add(line);
      context.orphans.found += this.intactOutputs(receipt);
    });
    if (!context.settings.prune || context.missing.partialListing !== undefined) return;
    try {
      yield* journal.visit((receipt, line) => orphans.has(line) && this.prune(receipt));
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
    for (const path of paths.filter((path) => timeOf(path) > since).sort((one, other) => timeOf(one) - timeOf(other))) {
      for (const receipt of new JsonLog<TextReceipt>(path).entries()) {
        if (typeof receipt?.output === "string" && isInShard(receipt.output, folder.shard)) journal.log.append(receipt);
      }
    }
    journal.log.close();
  }

  private isUpToDate({ path, output }: InputFile, source: string, line: number): boolean {
    const { destination } = this.folder;
    const made = `${destination.fingerprint} ${stampAt(path, sourceStamp)}`;
    const isArchive = archiveFormat(path) !== undefined;
    const stamp = isArchive ? undefined : (stampAt(`${destination.out}/${output}`, outputStamp) ?? "missing");
    if (this.claims.get(claimOf({ source, made, stamp })) !== line) return false;
    return !isArchive || this.intactOutputs({ output }) === this.archives.get(line)?.written;
  }

  private isOrphan({ output, source = "", device, stamp }: TextReceipt): boolean {
    // Text is not superseded by Markdown, nor the other way round.
    const isOfThisKind = stamp === undefined || extname(output) === this.extension;
    if (this.listedSources.get(source) !== undefined && statusOf(source) !== undefined) return isOfThisKind;
    return this.context.missing.isGone(source, device);
  }

  /** How many of a receipt's outputs are still as they were written. */
  private intactOutputs({ output, stamp }: TextReceipt): number {
    const { destination } = this.folder;
    let count = 0;
    for (const entry of stamp === undefined ? manifestOf(destination, output).entries() : [[output, stamp]]) {
      if (entry && stampAt(`${destination.out}/${entry[0]}`, outputStamp) === entry[1]) count++;
    }
    return count;
  }

  private prune(receipt: TextReceipt): void {
    const { destination } = this.folder;
    const { output, stamp } = receipt;
    this.context.orphans.pruned += this.intactOutputs(receipt);
    writing(`${destination.out}/${output}`, () =>
      stamp === undefined ? removeArchiveTexts(destination, output) : removeText(destination.out, output, stamp),
    );
    this.journal.log.append({ output });
  }
}
