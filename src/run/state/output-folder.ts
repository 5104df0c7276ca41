/** The output folder of a run: its lock, its state, and the names in it that are not for documents. */

import { appendFileSync, existsSync, mkdirSync, readdirSync, readFileSync, rmdirSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import type { Settings } from "../../options/settings.js";
import type { Shard } from "../../options/values.js";
import type { Report } from "../../report/report.js";
import { RunError } from "../../report/run-error.js";
import { datasetCard } from "../../sinks/dataset-card.js";
import { type OutputOptions, partNamed } from "../../sinks/formats.js";
import { namesIn } from "../../storage/folder-entries.js";
import { statusOf } from "../../storage/local-file.js";
import { OutputError, writing } from "../../storage/output-error.js";
import { sizeIn, stampAt } from "../../storage/output-files.js";
import { DATASET_CARD, LOGS, REPORT, RESERVED_NAMES, STATE_FOLDER } from "../../storage/output-layout.js";
import { realPath, tidyPath } from "../../storage/paths.js";
import { publishFile } from "../../storage/staged-file.js";
import { orUndefined } from "../../storage/system-errors.js";
import { NO_SHARDS, shardName, shardNamed } from "../shards.js";
import { lock } from "./lock.js";
import { receiptsFolder } from "./receipts-folder.js";
import type { Whereabouts } from "./source-paths.js";

const STATE_FORMAT_VERSION = 2;
type RunFiles = Record<"report" | keyof typeof LOGS, string>;

/** The report and logs of a run. Each shard keeps its own in its state, and they are merged into the output folder. */
export function runFilesOf(out: string, shard = NO_SHARDS): RunFiles {
  const top = tidyPath(out) || ".";
  const folder = shard.count > 1 ? `${top}/${STATE_FOLDER}/${shardName(shard)}` : top;
  const names = Object.entries({ report: REPORT, ...LOGS });
  return Object.fromEntries(names.map(([kind, name]) => [kind, `${folder}/${name}`])) as RunFiles;
}

/** Undefined for a run that is under way, was killed, or has never been. */
export function readReport(path: string): Report | undefined {
  return orUndefined(() => JSON.parse(readFileSync(path, "utf8")));
}

export class OutputFolder {
  readonly path: string;
  readonly files: RunFiles;
  readonly staging: string;
  private readonly state: string;
  private unlock: (() => void) | undefined;
  private wasCreated = false;
  private version: number | undefined;

  constructor(
    out: string,
    readonly shard: Shard = NO_SHARDS,
  ) {
    this.path = tidyPath(out) || ".";
    this.state = `${this.path}/${STATE_FOLDER}`;
    this.files = runFilesOf(out, shard);
    this.staging = `${this.folderOf(shard)}/staging`;
  }

  get real(): string {
    return realPath(this.path);
  }

  get ignoresCase(): boolean {
    return existsSync(`${this.path}/${STATE_FOLDER.toUpperCase()}`);
  }

  folderOf(shard: Shard): string {
    return `${this.state}/${shardName(shard)}`;
  }

  /** The names at its top that may be those of outputs. */
  *names(): Generator<string> {
    for (const name of namesIn(this.path)) if (!RESERVED_NAMES.includes(name)) yield name;
  }

  /** Takes the lock, and changes no output. */
  async open(signal: AbortSignal | undefined): Promise<void> {
    try {
      this.wasCreated = mkdirSync(this.path, { recursive: true }) !== undefined;
      mkdirSync(this.state, { recursive: true });
      this.unlock = await lock(this.state, this.path, this.shard, signal);
      rmSync(this.staging, { recursive: true, force: true });
    } catch (error) {
      if (error instanceof RunError) throw error;
      const isFile = statusOf(this.path)?.isDirectory() === false;
      throw isFile ? new RunError(`The output folder ${this.path} is a file.`) : new OutputError(this.path, error);
    }
    this.version = Number(/\d+/.exec(existsSync(this.versionFile) ? readFileSync(this.versionFile, "utf8") : "")?.[0]);
    if (this.version > STATE_FORMAT_VERSION) {
      throw new RunError(
        `${this.path} holds the state of a newer corpus-extract (format ${this.version}). Upgrade, or choose another folder.`,
      );
    }
  }

  /** Brings the receipts to this format and this number of shards, and returns their folder. */
  async receipts(whereabouts: Whereabouts, settings: Settings): Promise<string> {
    const { state, staging } = this;
    const context = { state, staging, shardCount: this.shard.count, whereabouts };
    const shardFolders = this.knownShards().map((shard) => this.folderOf(shard));
    const isFormat1 = shardFolders.some((folder) =>
      ["texts", "parts"].some((name) => existsSync(`${folder}/${name}.jsonl`)),
    );
    if (!isFormat1) return writing(state, () => receiptsFolder(context, undefined));
    const { migratedReceipts, removeFormat1 } = await import("./migration.js");
    const old = { state, shardFolders, whereabouts, settings, report: readReport(`${this.path}/${REPORT}`) };
    return writing(state, () => {
      this.writeVersion();
      const folder = receiptsFolder(context, migratedReceipts(old));
      removeFormat1(old);
      return folder;
    });
  }

  /** Clears what the last run left, so that a run which is killed is not taken for the last one's success. */
  begin(isResuming: boolean, logsChanges: boolean): void {
    const { report, failures, notices, filtered, changes } = this.files;
    // What a run that was cut off has written will not be done again, so what it has logged of that still stands.
    const wasCutOff = readReport(report)?.status !== "complete";
    const outdated = [`${this.path}/${REPORT}`, report, failures];
    if (!(wasCutOff && isResuming)) outdated.push(notices, filtered);
    if (!(wasCutOff && logsChanges)) outdated.push(changes);
    writing(this.path, () => {
      for (const shard of this.knownShards()) {
        if (shard.count !== this.shard.count) rmSync(this.folderOf(shard), { recursive: true, force: true });
      }
      this.writeVersion();
      for (const path of outdated) rmSync(path, { force: true });
      mkdirSync(dirname(changes), { recursive: true });
      if (logsChanges) appendFileSync(changes, "");
    });
  }

  publish(path: string, pieces: Iterable<Uint8Array | string>): void {
    writing(path, () => publishFile(`${this.staging}/file`, path, pieces));
  }

  describeParts(options: OutputOptions, { changes, withInputFields }: Report): void {
    const path = `${this.path}/${DATASET_CARD}`;
    const earlier = existsSync(path) ? writing(path, () => readFileSync(path, "utf8")) : undefined;
    const names = [...this.names()].filter((name) => partNamed(name)).sort();
    const listing = names.map((name) => `${name} ${sizeIn(stampAt(`${this.path}/${name}`) ?? "")}`).join();
    const haveChanged = Object.values(changes).some((count) => count > 0);
    const card = datasetCard(options, { listing, haveChanged, haveInputFields: withInputFields > 0 }, earlier);
    if (card !== undefined) this.publish(path, [card]);
  }

  /** A run that never began leaves no folder behind. */
  close(): void {
    if (this.unlock === undefined) return;
    // A folder that stays holds something, or the next run will clear it.
    orUndefined(() => rmSync(this.staging, { recursive: true, force: true }));
    orUndefined(() => rmdirSync(dirname(this.staging)));
    this.unlock();
    orUndefined(() => rmdirSync(this.state));
    if (this.wasCreated) orUndefined(() => rmdirSync(this.path));
  }

  /** Every shard that has a report, logs or staged files here. */
  private knownShards(): Shard[] {
    return readdirSync(this.state).flatMap((name) => shardNamed(name) ?? []);
  }

  private writeVersion(): void {
    if (this.version === STATE_FORMAT_VERSION) return;
    this.publish(this.versionFile, [`${JSON.stringify({ formatVersion: STATE_FORMAT_VERSION })}\n`]);
    this.version = STATE_FORMAT_VERSION;
  }

  private get versionFile(): string {
    return `${this.state}/format.json`;
  }
}
