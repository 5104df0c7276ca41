/**
 * The folder that holds a journal for each shard. A run with another number of shards, or one that finds a state of format
 * 1, builds the next such folder aside and renames it into place. Of shards that do so together, the first wins.
 */

import { copyFileSync, existsSync, mkdirSync, readdirSync, renameSync, rmSync } from "node:fs";
import { manifestName, type Receipt } from "../../sinks/receipt.js";
import { JsonLog } from "../../storage/json-log.js";
import { shardOf, shardOfGroup } from "../shards.js";
import { Journal, type JournalKind, type JournalLine, journalPath } from "./journal.js";
import type { Whereabouts } from "./source-paths.js";

const NAME = /^receipts\.(\d+)\.(\d+)$/;

/** Gives the earlier receipts of one kind, and puts their manifests into `folder`. */
export type EarlierReceipts = (kind: JournalKind, folder: string) => Iterable<Receipt>;

export interface ReceiptsContext {
  state: string;
  staging: string;
  shardCount: number;
  whereabouts: Whereabouts;
}

/** Returns the folder's path. It is not made until a receipt is. */
export function receiptsFolder(context: ReceiptsContext, migrated: EarlierReceipts | undefined): string {
  const { state, shardCount, whereabouts } = context;
  const [latest, ...outdated] = readdirSync(state)
    .flatMap((name) => {
      const [, generation, count] = (NAME.exec(name) ?? []).map(Number);
      return count ? { path: `${state}/${name}`, generation, count } : [];
    })
    .sort((one, other) => other.generation - one.generation);
  for (const { path } of outdated) rmSync(path, { recursive: true, force: true });
  if (latest?.count === shardCount) return latest.path;

  function* resplit(kind: JournalKind, folder: string): Generator<Receipt> {
    for (let index = 0; index < latest.count; index++) {
      const journal = new Journal(journalPath(latest.path, kind, index), whereabouts);
      for (const [receipt] of journal.receipts()) {
        const manifest = manifestName(receipt.group);
        if ((receipt.hasManifest || kind === "parts") && existsSync(`${latest.path}/${manifest}`))
          copyFileSync(`${latest.path}/${manifest}`, `${folder}/${manifest}`);
        yield receipt;
      }
      journal.close();
    }
  }
  const path = `${state}/receipts.${(latest?.generation ?? 0) + 1}.${shardCount}`;
  const earlier = latest ? resplit : migrated;
  try {
    if (earlier) renameSync(build(context, earlier), path);
  } catch (error) {
    if (!existsSync(path)) throw error;
  }
  if (latest) rmSync(latest.path, { recursive: true, force: true });
  return path;
}

function build({ staging, shardCount, whereabouts }: ReceiptsContext, earlier: EarlierReceipts): string {
  const folder = `${staging}/receipts`;
  mkdirSync(folder, { recursive: true });
  for (const kind of ["texts", "parts"] as const) {
    const journals = Array.from(
      { length: shardCount },
      (_, index) => new JsonLog<JournalLine>(journalPath(folder, kind, index)),
    );
    for (const journal of journals) journal.hold({ home: whereabouts.home });
    const place = kind === "texts" ? shardOf : shardOfGroup;
    for (const receipt of earlier(kind, folder)) journals[place(receipt.group, shardCount)].hold(receipt);
    for (const journal of journals) journal.close();
  }
  return folder;
}
