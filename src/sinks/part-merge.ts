/** Compares a group's new records with those of its old parts, and carries over the ones that are to stay. */

import { hash } from "node:crypto";
import type { JsonLog } from "../storage/json-log.js";
import { NameTable } from "../storage/name-table.js";
import { OutputError } from "../storage/output-error.js";
import { isInstallationFault, isSystemError } from "../storage/system-errors.js";
import type { PartCodec, PartRecord } from "./part-format.js";
import type { Change } from "./sink.js";

/** A document that was read in this run: the staged part that has its record, or neither for one that is spared. */
export type FreshRecord = [id: string, part?: number, digest?: string];

export interface OldPart {
  name: string;
  path: string;
  codec: PartCodec;
}

export interface MergeHooks {
  /** For an old record with no new one. True if it has been carried over. */
  carry(record: PartRecord, part: OldPart, isSpared: boolean): boolean;
  /** For the part's records from the damage on, which are lost. */
  onDamage(part: OldPart, error: Error): void;
  /** Comes before each record, and may throw to give up. */
  onRecord(): void;
}

const enum State {
  Added,
  Spared,
  Same,
  Changed,
  Carried,
}

export function digestOf(codec: PartCodec, content: unknown): string {
  return hash("sha1", codec.bytesOf(content), "base64");
}

/** The ids stay in their logs, and only their hashes are held, so a group may have many millions. */
export class PartMerge {
  /** Whether the old parts differ from what the group is to hold. */
  hasDifference = false;
  private readonly states = new NameTable();
  private readonly digests = new NameTable();

  constructor(private readonly logs: JsonLog<FreshRecord>[]) {}

  async compare(parts: OldPart[], hooks: MergeHooks): Promise<void> {
    let unmatched = 0;
    for (const [id, , digest] of parts.length > 0 ? this.fresh() : []) {
      this.states.set(id, digest === undefined ? State.Spared : State.Added);
      if (digest !== undefined && this.digests.set(id + digest, 0) === undefined) unmatched++;
    }
    for (const part of parts) {
      for await (const records of readable(part, hooks, this)) {
        for (const record of records) {
          hooks.onRecord();
          if (this.take(record, part, hooks) === State.Same) unmatched--;
        }
      }
    }
    this.hasDifference ||= unmatched > 0 || parts.length === 0;
  }

  /** What the new records change, each with its staged part. */
  *changes(): Generator<[change: Change, id: string, part: number]> {
    for (const [id, part] of this.fresh()) {
      const state = this.states.get(id);
      if (part !== undefined && state !== State.Same) yield [state === State.Changed ? "changed" : "added", id, part];
    }
  }

  private take(record: PartRecord, part: OldPart, hooks: MergeHooks): State | undefined {
    const { id, content } = record;
    const before = this.states.get(id);
    let after: State | undefined;
    if (before === State.Added) {
      after = this.digests.get(id + digestOf(part.codec, content)) === undefined ? State.Changed : State.Same;
    } else if (before === undefined || before === State.Spared) {
      after = hooks.carry(record, part, before === State.Spared) ? State.Carried : undefined;
    }
    // Otherwise it is removed, or is a double that a kill left.
    if (after === undefined) this.hasDifference = true;
    else this.states.set(id, after);
    return after;
  }

  private *fresh(): Generator<FreshRecord> {
    for (const log of this.logs) yield* log.entries();
  }
}

/** A part that the system cannot read just now must not be taken for a damaged one. */
async function* readable(part: OldPart, hooks: MergeHooks, merge: PartMerge): AsyncGenerator<Iterable<PartRecord>> {
  try {
    yield* part.codec.read(part.path);
  } catch (error) {
    if (isSystemError(error) || isInstallationFault(error)) throw new OutputError(part.path, error);
    merge.hasDifference = true;
    hooks.onDamage(part, error as Error);
  }
}
