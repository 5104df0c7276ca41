/**
 * The plan for an output folder: gives each listed file the receipt that bears on it, has whatever is doubtful checked
 * before anything is changed, and finds what is to be removed.
 */

import { fingerprintOf, textFingerprintOf } from "../../options/fingerprint.js";
import type { Settings } from "../../options/settings.js";
import { extensionOf, partNamed } from "../../sinks/formats.js";
import type { Destination, SourceNote } from "../../sinks/receipt.js";
import type { PlannedFile } from "../../sinks/sink.js";
import type { InputFile } from "../../sources/listing/input-file.js";
import { statusOf } from "../../storage/local-file.js";
import { Refusal } from "../../storage/output-error.js";
import { absolutePath } from "../../storage/paths.js";
import { shardOf, shardOfGroup } from "../shards.js";
import { Journal, journalPath } from "../state/journal.js";
import { looksUnreadable, type MissingSources } from "../state/missing-sources.js";
import type { OutputFolder } from "../state/output-folder.js";
import { ReceiptIndex } from "../state/receipt-index.js";
import { inputOf } from "../state/source-paths.js";
import { type Batch, unpackFiles } from "./batch.js";
import type { BatchQueue } from "./batch-queue.js";
import { Batcher } from "./batcher.js";
import { batchOf, FileList } from "./file-groups.js";

const RECEIPTS_A_STEP = 256;
const CHECKED_FILES = 256;

export interface PlanContext {
  settings: Settings;
  folder: OutputFolder;
  queue: BatchQueue;
  push(batch: Batch): void;
  missing: MissingSources;
  /** Lets the caller serve workers and signals. Throws if the run is stopping. */
  yieldToEventLoop(): Promise<void>;
}

export class Plan {
  /** Documents in the output whose source is gone. */
  orphans = 0;
  destination!: Destination;
  readonly batcher: Batcher;
  private journal!: Journal;
  private readonly index: ReceiptIndex;
  private readonly hasParts: boolean;
  /** The parts that are there, by their group. */
  private readonly parts = new Map<string, string[]>();
  private readonly groups = new Set<string | undefined>();
  /** By the number of a receipt: the files that its group of parts is to be given, and the text files in doubt. */
  private readonly members = new Map<number, FileList>();
  private readonly doubtful = new FileList();
  /** Files that take the name of another source's text, with that source and the name that it has now. */
  private readonly successors = new Map<PlannedFile, { note: SourceNote; newName: string }>();
  /** What is only to be removed waits until all that is new is whole. */
  private readonly removals: (Batch | (() => Batch | undefined))[] = [];

  constructor(private readonly context: PlanContext) {
    const { settings, folder } = context;
    this.hasParts = settings.format !== "txt";
    this.index = new ReceiptIndex(folder.path, this.hasParts ? undefined : extensionOf(settings));
    const onBatch = (batch: Batch): void => this.push(batch, this.parts.has(batch.group as string));
    this.batcher = new Batcher(this.hasParts ? "parts" : "free", folder.shard, onBatch, (group) =>
      this.groups.has(group),
    );
  }

  /** Reads the state. Unless `destination.isEmpty`, no batch may start before `end` and its checks are over. */
  async load(): Promise<void> {
    const { settings, folder, missing, yieldToEventLoop } = this.context;
    const { index, hasParts } = this;
    // A part appears after its receipt, so those of a shard that is running are known if the folder is read first.
    let holdsFiles = false;
    for (const name of folder.names()) {
      const group = hasParts ? partNamed(name)?.group : undefined;
      if (group !== undefined) this.parts.set(group, [...(this.parts.get(group) ?? []), name].sort());
      holdsFiles = !hasParts || this.parts.size > 0;
      if (!hasParts) break;
    }
    const whereabouts = { home: absolutePath(folder.path), scope: missing.scope };
    const receipts = await folder.receipts(whereabouts, settings);
    const pathOf = (shard: number): string => journalPath(receipts, hasParts ? "parts" : "texts", shard);
    const own = folder.shard.index;
    const staging = `${folder.staging}/journal`;
    this.journal = new Journal(pathOf(own), whereabouts);
    this.journal.settle(staging);
    // A source stays in its group of parts, whichever shard has that.
    const others = hasParts ? [...Array(folder.shard.count).keys()].filter((shard) => shard !== own) : [];
    for (const journal of [this.journal, ...others.map((shard) => new Journal(pathOf(shard), whereabouts))]) {
      for (const [receipt, offset] of journal.receipts()) {
        index.add(receipt, journal === this.journal ? offset : undefined);
        if (hasParts) this.groups.add(receipt.group);
        if (hasParts || index.size % RECEIPTS_A_STEP === 0) await yieldToEventLoop();
      }
      journal.close();
    }
    this.journal.compact(index.offsets, staging);
    this.destination = {
      out: folder.path,
      staging: folder.staging,
      receipts,
      journal: pathOf(own),
      changes: settings.resume || index.offsets.length > 0 ? folder.files.changes : undefined,
      options: fingerprintOf({ ...settings, ...settings.page }),
      textOptions: textFingerprintOf({ ...settings, ...settings.page }),
      isEmpty: !holdsFiles && index.size === 0,
    };
  }

  /** Changes the folder for the first time. */
  begin(): void {
    this.context.folder.begin(this.context.settings.resume === true, this.destination.changes !== undefined);
    this.journal.begin();
  }

  /** Whether a file is this shard's. If not, it is noted as listed. */
  owns(file: InputFile): boolean {
    const { index, count } = this.context.folder.shard;
    const isPlacedHere = shardOf(file.output, count) === index;
    if (count === 1 || (isPlacedHere && !this.hasParts)) return true;
    const claim = this.index.find(file, false);
    const isOwn = claim ? claim.receipt < this.index.offsets.length : isPlacedHere;
    if (claim && !isOwn) this.index.markListed(claim);
    return isOwn;
  }

  add(file: PlannedFile): void {
    const claim = this.index.find(file, true);
    if (claim) {
      // Under two spellings, a rival and the source itself can both lead to one member.
      if (!this.index.markListed(claim)) throw new Refusal(`Two inputs would give the id ${file.path}`);
      file.receipt = this.index.offsets[claim.receipt];
      file.member = claim.member;
    }
    if (this.hasParts && claim) {
      if (claim.isDoubtful) file.rival = "kept";
      this.membersOf(claim.receipt).add(file);
    }
    const isDoubtful =
      !this.hasParts && (claim ? claim.isDoubtful : !this.destination.isEmpty && this.exists(file.output));
    if (isDoubtful) this.doubtful.add({ ...file, isDoubtful: true });
    else this.batcher.add(file);
  }

  /** Comes after the last file. Throws a `Refusal` for what can be told without reading any source. */
  async end(): Promise<void> {
    const { settings, missing, yieldToEventLoop } = this.context;
    const { index } = this;
    const prunable = new Map<number, PlannedFile[]>();
    for (let receipt = 0; receipt < index.offsets.length; receipt++) {
      const files = await this.findOrphans(receipt);
      if (files.length > 0 && settings.prune) prunable.set(receipt, files);
      if (receipt % RECEIPTS_A_STEP === 0) await yieldToEventLoop();
    }
    const doubtful = await this.judgeRivals(this.doubtful);
    if (missing.partialListing !== undefined) prunable.clear();
    for (const file of doubtful) if (!this.successors.has(file)) this.batcher.add(file);
    const inTheWay = doubtful.filter(
      ({ output, rival, isStream }) => rival !== "yielded" && !isStream && this.exists(output),
    );
    for (let at = 0; at < inTheWay.length; at += CHECKED_FILES)
      this.check(batchOf(inTheWay.slice(at, at + CHECKED_FILES)));
    this.batcher.end();
    if (!this.hasParts) {
      this.removals.push(() => this.succeed());
      this.removals.push(() => batchOf([...prunable.values()].flat().filter((file) => this.isReplaced(file))));
      return;
    }
    for (let receipt = 0; receipt < index.size; receipt++) await this.planGroup(receipt, prunable.get(receipt) ?? []);
    this.planUnknownParts();
  }

  /** Comes when all other batches are done. */
  remove(): void {
    for (const removal of this.removals) {
      const batch = typeof removal === "function" ? removal() : removal;
      if (batch && (batch.count > 0 || batch.group !== undefined)) this.context.push(batch);
    }
  }

  close(): void {
    this.journal?.close();
  }

  private exists(output: string): boolean {
    return statusOf(`${this.destination.out}/${output}`) !== undefined;
  }

  private membersOf(receipt: number): FileList {
    if (!this.members.has(receipt)) this.members.set(receipt, new FileList());
    return this.members.get(receipt) as FileList;
  }

  private push(batch: Batch, isDoubtful: boolean): void {
    const { group } = batch;
    const placed = group === undefined ? batch : { ...batch, parts: this.parts.get(group) };
    this.groups.add(group);
    if (isDoubtful) this.check(placed);
    this.context.push(placed);
  }

  /** A stream can be read only once, so what is in its way is found as it is written. */
  private check(batch: Batch): void {
    if (this.context.settings.overwrite || batch.isFed) return;
    this.context.queue.pushUrgent({ ...batch, rangeBytes: undefined, isCheck: true });
  }

  /** Counts the documents of a receipt's sources that are gone or renamed, and returns those that this run may prune. */
  private async findOrphans(receipt: number): Promise<PlannedFile[]> {
    const { missing } = this.context;
    const unlisted = this.index.unlistedMembers(receipt);
    if (unlisted.length === 0) return [];
    const offset = this.index.offsets[receipt];
    const { group, sources, hasManifest } = this.journal.at(offset);
    const files: PlannedFile[] = [];
    for (const member of unlisted) {
      const note = sources[member];
      const renamed =
        hasManifest || group.endsWith(extensionOf(this.context.settings)) ? this.newNameOf(note) : undefined;
      // A run over a part of a folder names its outputs otherwise, and outdates none of those of the whole.
      const isOutdated = renamed !== undefined && missing.covers(inputOf(note));
      if (!isOutdated && (renamed !== undefined || !(await missing.isGone(note)))) continue;
      this.orphans += note.written;
      if (isOutdated || missing.isInScope(note.path))
        files.push({ path: note.name, output: renamed ?? "", receipt: offset, member, isGone: true });
    }
    return files;
  }

  private newNameOf({ path }: SourceNote): string | undefined {
    return this.index.renamed.get(this.index.identityOf(path));
  }

  /** The old output of a renamed source goes only if its new one is there. */
  private isReplaced({ output }: PlannedFile): boolean {
    return output === "" || this.exists(output);
  }

  /** A source that had no good read under its new name keeps its old one. */
  private succeed(): Batch {
    const { index, count } = this.context.folder.shard;
    const names = [...this.successors.values()].map(({ newName }) => newName);
    const missing = new Set(names.filter((name) => shardOf(name, count) === index && !this.exists(name)));
    // A filter may have dropped it.
    if (missing.size > 0)
      for (const [{ group, sources }] of this.journal.receipts()) if (!sources[0].isPartial) missing.delete(group);
    return batchOf(
      [...this.successors].map(([file, { note, newName }]) =>
        missing.has(newName) || looksUnreadable(note) ? { ...file, rival: "kept" } : file,
      ),
    );
  }

  /** Another source gives up its name if it has a new one, or if it is being pruned. */
  private async judgeRivals(list: FileList): Promise<PlannedFile[]> {
    const { settings, missing } = this.context;
    const { identityOf } = this.index;
    const files = unpackFiles(list.toBatch().files);
    const gone: PlannedFile[] = [];
    for (const file of files) {
      if (file.receipt === undefined || (this.hasParts && file.rival === undefined)) continue;
      const note = this.journal.at(file.receipt).sources[file.member as number];
      if (identityOf(note.path) === identityOf(file.path)) continue;
      const newName = this.newNameOf(note);
      file.rival = settings.overwrite || newName !== undefined ? "yielded" : "kept";
      if (newName !== undefined && !settings.overwrite) this.successors.set(file, { note, newName });
      if (settings.prune && missing.isInScope(note.path) && (await missing.isGone(note))) gone.push(file);
    }
    if (missing.partialListing === undefined) for (const file of gone) file.rival = "yielded";
    return files;
  }

  /** Parts of other options may be replaced only if none of their records would stay, and those of another format not at all. */
  private async planGroup(receipt: number, pruned: PlannedFile[]): Promise<void> {
    const { settings, queue } = this.context;
    const { group, options, needsMending } = this.index.partGroups[receipt];
    const parts = this.parts.get(group) ?? [];
    const offset = this.index.offsets[receipt];
    const unlisted = this.index.unlistedMembers(receipt);
    const hasOtherFormat = parts.some((name) => !name.endsWith(extensionOf(settings)));
    const wouldStay =
      options !== this.destination.textOptions &&
      parts.length > 0 &&
      (unlisted.length > pruned.length || settings.limit !== undefined);
    if ((hasOtherFormat || wouldStay) && !settings.overwrite) {
      throw new Refusal(
        `${this.destination.out}/${parts[0]} was written ${hasOtherFormat ? "in another format" : "with other options"}`,
      );
    }
    if (offset === undefined) return;

    let list = this.membersOf(receipt);
    this.members.delete(receipt);
    const isListed = list.count > 0;
    const files = list.hasRivals ? await this.judgeRivals(list) : undefined;
    if (files) list = files.reduce((all, file) => all.add(file), new FileList());
    const dropped =
      hasOtherFormat || wouldStay ? unlisted.map((member) => ({ path: "", output: "", member, isGone: true })) : pruned;
    for (const file of dropped) list.add(file);
    if (list.count === 0 && !needsMending) return;
    const weightBefore = this.index.sourceCount(receipt) === 1 ? queue.totalWeight : undefined;
    const batch = { ...list.toBatch(weightBefore), isFixed: true, group, parts, receipt: offset };
    if (isListed || needsMending) this.push(batch, files?.some(({ rival }) => rival === "kept") === true);
    else this.removals.push(batch);
  }

  /** Nothing tells what a part with no receipt holds, so one that this run would not write itself cannot stay. */
  private planUnknownParts(): void {
    const { settings, folder } = this.context;
    for (const [group, parts] of this.parts) {
      if (this.groups.has(group) || shardOfGroup(group, folder.shard.count) !== folder.shard.index) continue;
      if (!settings.overwrite) throw new Refusal(`${folder.path}/${parts[0]} is there already, and is not ours`);
      this.removals.push({ ...batchOf([]), isFixed: true, group, parts });
    }
  }
}
