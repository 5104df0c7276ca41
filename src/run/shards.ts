/** Which files belong to a shard, and how shards are named in an output folder. */

import type { Shard } from "../options/values.js";
import { firstHash } from "../storage/string-hash.js";

export const NO_SHARDS: Shard = { index: 0, count: 1 };

/** Judged by a file's place in the output, so machines agree even if each has the inputs under another path. */
export function isInShard(output: string, { index, count }: Shard): boolean {
  return count === 1 || firstHash(output.replace(/\.(txt|md)$/, "")) % count === index;
}

export function shardName({ index, count }: Shard): string {
  return `${index}of${count}`;
}

export function shardNamed(name: string): Shard | undefined {
  const [, index, count] = (/^(\d+)of(\d+)$/.exec(name) ?? []).map(Number);
  return index < count ? { index, count } : undefined;
}

/** Shards of one split never share a file. Any other two may. */
export function mayOverlap(one: Shard, other: Shard): boolean {
  return one.count !== other.count || one.index === other.index;
}
