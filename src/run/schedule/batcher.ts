/** Puts files that belong to no group yet into batches, in the way that their sink needs. */

import type { Shard } from "../../options/values.js";
import type { PlannedFile } from "../../sinks/sink.js";
import { hexHash } from "../../storage/string-hash.js";
import { groupName } from "../shards.js";
import type { Batch } from "./batch.js";
import { batchOf, FileGroups, type GroupWeights } from "./file-groups.js";

/** The fewest and the most pages of a batch. */
const PAGES = {
  /** Enough that handing a batch over costs little beside doing it. */
  free: [1024, 1024],
  /** A batch that must be done in order cannot be split near the end, so it is smaller. */
  ordered: [64, 512],
  parts: [128, 8192],
} as const;

export type Batching = keyof typeof PAGES;

export class Batcher {
  /** Cuts the whole listing, so that a killed run's groups come out the same when it is resumed. */
  private readonly groups: FileGroups;
  /** Gathers the new files that stand scattered among old ones. */
  private readonly strays: FileGroups;

  constructor(
    private readonly batching: Batching,
    private readonly shard: Shard,
    private readonly onBatch: (batch: Batch) => void,
    private readonly isTaken: (group: string) => boolean = () => false,
  ) {
    const [fewest, most] = PAGES[batching];
    this.strays = new FileGroups(fewest, most, (files, weights) => this.handOver(files, weights));
    this.groups = new FileGroups(fewest, most, (files, weights) => {
      const fresh = batching === "parts" ? files.filter(({ receipt }) => receipt === undefined) : files;
      if (fresh.length === files.length) this.handOver(files, weights);
      else for (const file of fresh) this.strays.add(file);
    });
  }

  /** Files that were added and are in no batch yet. */
  get heldFiles(): number {
    return this.groups.files.length + this.strays.files.length;
  }

  /** For parts, a file that has a receipt only keeps its place. */
  add(file: PlannedFile): void {
    this.groups.add(file);
  }

  /** Workers are idle. Where other batches end must not depend on timing, since compressed blocks end there too. */
  flush(): void {
    if (this.batching === "free") this.groups.end();
  }

  end(): void {
    this.groups.end();
    this.strays.end();
  }

  private handOver(files: PlannedFile[], weights: GroupWeights): void {
    const batch = { ...batchOf(files, weights), isFixed: this.batching !== "free" };
    if (this.batching === "parts") {
      let hash = hexHash(files.map(({ path }) => path).join("\0"));
      while (this.isTaken(groupName(this.shard, hash))) hash = hexHash(hash);
      batch.group = groupName(this.shard, hash);
    }
    this.onBatch(batch);
  }
}
