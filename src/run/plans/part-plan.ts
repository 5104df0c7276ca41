/**
 * The plan for JSONL and Parquet parts. A file stays in the group that first took it, and a group's parts are only ever
 * replaced together, so no id is in two parts at any moment.
 */

import { readdirSync, rmSync } from "node:fs";
import { PART_NAME } from "../../sinks/part-files.js";
import type { PartMember, PartReceipt } from "../../sinks/receipts.js";
import { writing } from "../../sinks/sink.js";
import { outputStamp, sourceStamp, stampAt, statusOf } from "../../sinks/stamps.js";
import type { InputFile } from "../../sources/listing/listing.js";
import { hexHash } from "../../storage/string-hash.js";
import { RunError } from "../run-error.js";
import { mayOverlap, NO_SHARDS, shardName, shardNamed } from "../shards.js";
import { Journal, type Steps } from "../state/journal.js";
import { NameTable } from "../state/name-table.js";
import type { OutputFolder } from "../state/output-folder.js";
import { WHOLE_FILE } from "../tally.js";
import { FileGroups } from "./file-groups.js";
import type { Plan, PlanContext } from "./plan.js";

const enum Member {
  Unlisted,
  Listed,
  Gone,
  Superseded,
}

const documentsOf = (members: PartMember[]): number => members.reduce((sum, { found }) => sum + found, 0);

export class PartPlan implements Plan {
  private readonly journal: Journal<PartReceipt>;
  /** The files that are in a group of an earlier run. */
  private readonly members = new NameTable();
  /** Cuts the whole listing, so that a killed run's groups come out the same when it is resumed. */
  private readonly groups = new FileGroups((files) => this.takeGroup(files));
  /** Gathers the new files that stand scattered among old ones. */
  private readonly strays = new FileGroups((files) => this.startGroup(files));

  constructor(
    private readonly context: PlanContext,
    private readonly folder: OutputFolder,
  ) {
    this.journal = new Journal(folder.destination, (receipt) => receipt.members?.length > 0);
  }

  get heldFiles(): number {
    return this.groups.files.length + this.strays.files.length;
  }

  /** Removes every part of this shard that the run cannot vouch for. */
  *begin(): Steps {
    const { journal, folder } = this;
    const { out, fingerprint } = folder.destination;
    const [first] = journal.log.entries();
    const { settings, missing } = this.context;
    const earlier = first?.members?.[0]?.path;
    if (settings.resume && earlier !== undefined && !missing.isInScope(earlier)) {
      throw new RunError(
        `${out} holds the parts of other inputs, such as ${earlier}. Choose another output folder, or replace them by not resuming.`,
      );
    }
    if (!settings.resume || first?.fingerprint !== fingerprint) rmSync(journal.log.path, { force: true });
    yield* journal.load();
    const kept = new Set<string>();
    for (const [{ parts, members }] of journal.live()) {
      for (const [name] of parts) kept.add(name);
      for (const { path } of members) {
        this.members.set(path, Member.Unlisted);
        missing.expect(path);
      }
      yield;
    }
    for (const name of readdirSync(out)) {
      const match = PART_NAME.exec(name);
      if (match && !kept.has(name) && mayOverlap(folder.shard, shardNamed(match[1] ?? "") ?? NO_SHARDS))
        this.remove(name);
    }
  }

  add(file: InputFile): void {
    if (this.isMember(file)) this.members.set(file.path, Member.Listed);
    this.groups.add(file);
  }

  flush(): void {}

  *end(): Steps {
    const { journal, members } = this;
    const { missing } = this.context;
    this.groups.end();
    this.strays.end();
    for (const [receipt] of journal.live()) {
      for (const { path, device } of receipt.members) {
        if (members.get(path) !== Member.Unlisted) continue;
        if (missing.isSuperseded(path)) members.set(path, Member.Superseded);
        else if (missing.isGone(path, device)) members.set(path, Member.Gone);
      }
      yield;
    }
    for (const [receipt] of journal.live()) yield this.review(receipt);
  }

  private isMember({ path }: InputFile): boolean {
    return this.members.size > 0 && this.members.get(path) !== undefined;
  }

  private takeGroup(files: InputFile[]): void {
    const fresh = files.filter((file) => !this.isMember(file));
    if (fresh.length === files.length) this.startGroup(files);
    else for (const file of fresh) this.strays.add(file);
  }

  private startGroup(files: InputFile[]): void {
    const { shard } = this.folder;
    const hash = hexHash(files.map(({ path }) => path).join("\0"));
    this.context.queue.push(files, {
      isFixed: true,
      group: `part-${shard.count > 1 ? `${shardName(shard)}-` : ""}${hash}`,
    });
  }

  /** Keeps a group of an earlier run, or has it written again. */
  private review(receipt: PartReceipt): void {
    const { settings, tally, missing, orphans, queue } = this.context;
    const [unlisted, listed, gone, superseded] = [Member.Unlisted, Member.Listed, Member.Gone, Member.Superseded].map(
      (kind) => receipt.members.filter(({ path }) => this.members.get(path) === kind),
    );
    const isIntact = receipt.parts.every(
      ([name, stamp]) => stampAt(`${this.folder.path}/${name}`, outputStamp) === stamp,
    );
    const changed = new Set(
      listed.filter(({ path, stamp }) => !isIntact || !stamp || stampAt(path, sourceStamp) !== stamp),
    );
    const isPartial = missing.partialListing !== undefined;
    orphans.found += documentsOf(gone);

    const isOutOfReach = isPartial && isIntact && (gone.length > 0 || unlisted.some(({ path }) => !statusOf(path)));
    const isDue = changed.size + superseded.length > 0 || (settings.prune && !isPartial && gone.length > 0);
    if (isOutOfReach || !isDue) {
      tally.count("unchanged", documentsOf(listed.filter((member) => !changed.has(member))));
      for (const { path } of changed) {
        tally.failed(
          path,
          WHOLE_FILE,
          "held-back",
          "its part also holds documents that cannot be reached, and was kept as it is",
        );
      }
      return;
    }
    orphans.pruned += documentsOf(gone);
    const staying = new Set([...unlisted, ...listed]);
    const files = receipt.members.filter((member) => staying.has(member));
    if (files.length > 0) {
      queue.push(
        files.map(({ path }) => ({ path, output: "" })),
        { isFixed: true, group: receipt.output },
      );
      return;
    }
    for (const [name] of receipt.parts) this.remove(name);
    this.journal.log.append({ ...receipt, parts: [], members: [] });
    this.journal.log.close();
  }

  private remove(name: string): void {
    const path = `${this.folder.path}/${name}`;
    writing(path, () => rmSync(path, { force: true }));
  }
}
