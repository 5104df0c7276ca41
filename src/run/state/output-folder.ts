/** The output folder of a run: its lock, its state, and the names in it that are not for documents. */

import { existsSync, mkdirSync, readdirSync, readFileSync, rmdirSync, rmSync } from "node:fs";
import type { Settings } from "../../options/settings.js";
import type { Shard } from "../../options/values.js";
import type { Destination } from "../../sinks/receipts.js";
import { OutputError, writing } from "../../sinks/sink.js";
import { publishFile } from "../../sinks/staged-file.js";
import { realPath, tidyPath } from "../../storage/paths.js";
import { RunError } from "../run-error.js";
import { NO_SHARDS, shardName, shardNamed } from "../shards.js";
import { lock } from "./lock.js";

const STATE_FORMAT_VERSION = 1;
const STATE = ".corpus-extract";
export const REPORT = "_report.json";
/** Notices come in healthy runs too, so their name must not match the `*.jsonl` of someone who reads the parts. */
export const LOGS = { failures: "_errors.jsonl", notices: "_notices.ndjson" };
export const RESERVED_NAMES = [STATE, REPORT, ...Object.values(LOGS)];

/** The report and logs of a run. Each shard keeps its own in its state, and they are merged into the output folder. */
export function placesOf(out: string, shard = NO_SHARDS): Record<"report" | keyof typeof LOGS, string> {
  const top = tidyPath(out) || ".";
  const folder = shard.count > 1 ? `${top}/${STATE}/${shardName(shard)}` : top;
  return {
    report: `${folder}/${REPORT}`,
    failures: `${folder}/${LOGS.failures}`,
    notices: `${folder}/${LOGS.notices}`,
  };
}

export class OutputFolder {
  readonly path: string;
  readonly shard: Shard;
  readonly places: ReturnType<typeof placesOf>;
  readonly destination: Destination;
  private readonly state: string;
  private unlock: (() => void) | undefined;
  private wasCreated = false;

  constructor(out: string, { shard = NO_SHARDS, format }: Settings, fingerprint: string) {
    this.path = tidyPath(out) || ".";
    this.shard = shard;
    this.state = `${this.path}/${STATE}`;
    const own = this.folderOf(shard);
    this.places = placesOf(out, shard);
    this.destination = {
      out: this.path,
      staging: `${own}/staging`,
      journal: `${own}/${format === "txt" ? "texts" : "parts"}.jsonl`,
      manifests: `${this.state}/manifests`,
      fingerprint,
    };
  }

  get real(): string {
    return realPath(this.path);
  }

  get ignoresCase(): boolean {
    return existsSync(`${this.path}/${STATE.toUpperCase()}`);
  }

  folderOf(shard: Shard): string {
    return `${this.state}/${shardName(shard)}`;
  }

  /** Every shard that has ever run into this folder. */
  knownShards(): Shard[] {
    return readdirSync(this.state).flatMap((name) => shardNamed(name) ?? []);
  }

  /** Takes the lock, and changes no output. */
  async open(signal: AbortSignal | undefined): Promise<void> {
    try {
      this.wasCreated = mkdirSync(this.path, { recursive: true }) !== undefined;
      mkdirSync(this.state, { recursive: true });
      this.unlock = await lock(this.state, this.path, this.shard, signal);
    } catch (error) {
      if (error instanceof RunError) throw error;
      const isFile = existsSync(this.path) && !existsSync(`${this.path}/.`);
      throw isFile ? new RunError(`The output folder ${this.path} is a file.`) : new OutputError(this.path, error);
    }
    const version = /\d+/.exec(existsSync(this.versionFile) ? readFileSync(this.versionFile, "utf8") : "")?.[0];
    if (Number(version) > STATE_FORMAT_VERSION) {
      throw new RunError(
        `${this.path} holds the state of a newer corpus-extract (format ${version}). Upgrade, or choose another folder.`,
      );
    }
  }

  /** Clears what the last run left, so that a run which is killed is not taken for the last one's success. */
  begin(isResuming: boolean): void {
    const { staging } = this.destination;
    const { report, failures, notices } = this.places;
    // What a run that was cut off has written will not be extracted again, so its notices still stand.
    const continues =
      isResuming && !(existsSync(report) && readFileSync(report, "utf8").includes('"status": "complete"'));
    writing(this.path, () => {
      for (const shard of this.knownShards()) {
        if (shard.count === this.shard.count) continue;
        for (const name of ["staging", REPORT])
          rmSync(`${this.folderOf(shard)}/${name}`, { recursive: true, force: true });
      }
      rmSync(staging, { recursive: true, force: true });
      mkdirSync(staging, { recursive: true });
      this.publish(this.versionFile, [`${JSON.stringify({ formatVersion: STATE_FORMAT_VERSION })}\n`]);
      for (const path of [`${this.path}/${REPORT}`, report, failures, ...(continues ? [] : [notices])]) {
        rmSync(path, { force: true });
      }
    });
  }

  publish(path: string, pieces: Iterable<Uint8Array | string>): void {
    writing(path, () => publishFile(`${this.destination.staging}/file`, path, pieces));
  }

  /** A run that never began leaves no folder behind. */
  close(): void {
    if (this.unlock === undefined) return;
    try {
      rmSync(this.destination.staging, { recursive: true, force: true });
      this.unlock();
      rmdirSync(this.state);
      if (this.wasCreated) rmdirSync(this.path);
    } catch {
      // The folders are in use, or the next run will clear them.
      this.unlock();
    }
  }

  private get versionFile(): string {
    return `${this.state}/format.json`;
  }
}
