/**
 * Keeps two runs off the same outputs. Each writes a file of its own and then looks for a rival's, so there is no stale
 * lock to take over and no race in doing so.
 */

import { readdirSync, readFileSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import type { Shard } from "../../options/values.js";
import { RunError } from "../../report/run-error.js";
import { statusOf } from "../../storage/local-file.js";
import { isRunning, type ProcessIdentity, thisProcess } from "../../storage/process-status.js";
import { orUndefined } from "../../storage/system-errors.js";
import { mayOverlap, shardName, shardNamed } from "../shards.js";

const HEARTBEAT_MILLISECONDS = 500;
/** A run whose process cannot be seen from here is dead once it has given no heartbeat for so long. */
const SILENCE_MILLISECONDS = 30_000;
const TRIES = 3;

/** `now` is the file system's time, since the clocks of machines that share it may differ. */
async function hasHeartbeat(path: string, now: number, signal: AbortSignal | undefined): Promise<boolean> {
  const last = statusOf(path)?.ctimeMs;
  if (last === undefined) return false;
  for (let still = Math.max(0, now - last); still < SILENCE_MILLISECONDS; still += HEARTBEAT_MILLISECONDS / 2) {
    await sleep(HEARTBEAT_MILLISECONDS / 2);
    const beat = statusOf(path)?.ctimeMs;
    if (beat !== last || signal?.aborted) return beat !== undefined;
  }
  return false;
}

/** Describes a live rival, and clears away the files of dead ones. */
async function findRival(folder: string, own: string, shard: Shard, signal?: AbortSignal): Promise<string | undefined> {
  for (const name of readdirSync(folder)) {
    const [kind, tag] = name.split(".");
    const other = kind === "lock" && name !== own ? shardNamed(tag) : undefined;
    if (other === undefined || !mayOverlap(shard, other)) continue;
    const path = `${folder}/${name}`;
    const holder: ProcessIdentity | undefined = orUndefined(() => JSON.parse(readFileSync(path, "utf8")));
    // A file that is not whole is either a dead run's, or that of a run which has yet to look and will see ours.
    if (holder === undefined) continue;
    const now = statusOf(`${folder}/${own}`)?.ctimeMs ?? Date.now();
    const isAlive = isRunning(holder) ?? (await hasHeartbeat(path, now, signal));
    if (isAlive)
      return `process ${holder.pid} on ${holder.host}${other.count > 1 ? `, shard ${other.index}/${other.count}` : ""}`;
    rmSync(path, { force: true });
  }
  return undefined;
}

/** Resolves to the function that unlocks, or rejects with a `RunError` that names the run in the way. */
export async function lock(folder: string, out: string, shard: Shard, signal?: AbortSignal): Promise<() => void> {
  const own = `lock.${shardName(shard)}.${process.pid}-${Math.random().toString(36).slice(2)}`;
  const path = `${folder}/${own}`;
  for (let tries = 1; ; tries++) {
    const heartbeat = setInterval(
      () => orUndefined(() => utimesSync(path, new Date(), new Date())),
      HEARTBEAT_MILLISECONDS,
    );
    const unlock = (): void => {
      clearInterval(heartbeat);
      orUndefined(() => rmSync(path, { force: true }));
    };
    let rival: string | undefined;
    try {
      writeFileSync(path, JSON.stringify(thisProcess()));
      rival = await findRival(folder, own, shard, signal);
    } catch (error) {
      unlock();
      throw error;
    }
    if (rival === undefined) return unlock;
    unlock();
    if (tries === TRIES) throw new RunError(`Another run is already writing to ${out} and holds its lock (${rival}).`);
    // Two that start together both step back, and one of them returns first.
    await sleep(Math.random() * 50);
  }
}
