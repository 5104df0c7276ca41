/** Which files belong to a shard, and how shards are named in an output folder. */

import type { Shard } from "../options/values.js";
import { firstHash } from "../storage/string-hash.js";

export const NO_SHARDS: Shard = { index: 0, count: 1 };

/** Judged by a file's place in the output, so machines agree even if each has the inputs under another path. */
export function shardOf(output: string, count: number): number {
  return count === 1 ? 0 : firstHash(output.replace(/\.(txt|md)$/, "")) % count;
}

export function groupName({ index, count }: Shard, hash: string): string {
  return `part-${count > 1 ? `${index}of${count}-` : ""}${hash}`;
}

/** A group of parts stays with the shard that made it. Those of another split are dealt out by their names. */
export function shardOfGroup(group: string, count: number): number {
  const maker = shardNamed(group.split("-")[1]);
  return maker?.count === count ? maker.index : shardOf(group, count);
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
