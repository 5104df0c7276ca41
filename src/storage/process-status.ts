/** What the system says of a process. Most of it comes from proc(5), which only Linux has. */

import { readFileSync, readlinkSync } from "node:fs";
import { hostname } from "node:os";
import { codeOf, orUndefined } from "./system-errors.js";

export interface ProcessIdentity {
  host: string;
  /** Process ids mean the same only within this. */
  space: string;
  pid: number;
  /** Tells the process from a later one with the same id. */
  startTime?: string;
}

const readProc = (name: string): string | undefined => orUndefined(() => readFileSync(`/proc/${name}`, "latin1"));

/** On Linux, getrusage(2) keeps the peak from before `exec`, so a large parent process would show as ours. */
export function peakMemoryBytes(): number {
  const own = /^VmHWM:\s*(\d+)/m.exec(readProc("self/status") ?? "");
  return 1024 * (own ? Number(own[1]) : process.resourceUsage().maxRSS);
}

/** The bytes that the process may reserve, which clusters often limit with `ulimit -v`. */
export function addressSpaceLimit(): number {
  return Number(/^Max address space +(\d+)/m.exec(readProc("self/limits") ?? "")?.[1] ?? Infinity);
}

/** A zombie has ended, and gives a time that matches nothing. */
function startTimeOf(pid: number): string | undefined {
  const status = readProc(`${pid}/stat`);
  const fields = status?.slice(status.lastIndexOf(")") + 2).split(" ");
  return fields?.[0] === "Z" ? "ended" : fields?.[19];
}

export function thisProcess(): ProcessIdentity {
  const boot = readProc("sys/kernel/random/boot_id")?.trim();
  const space = `${boot ?? hostname()} ${orUndefined(() => readlinkSync("/proc/self/ns/pid")) ?? ""}`;
  return { host: hostname(), space, pid: process.pid, startTime: startTimeOf(process.pid) };
}

/** Undefined where that cannot be seen from here, and for this process, whose thread in question may have ended. */
export function isRunning({ space, pid, startTime }: ProcessIdentity): boolean | undefined {
  const own = thisProcess();
  if (space !== own.space || (pid === own.pid && startTime === own.startTime)) return undefined;
  try {
    process.kill(pid, 0);
  } catch (error) {
    if (codeOf(error) === "ESRCH") return false;
  }
  const actual = startTimeOf(pid);
  return actual === undefined ? undefined : actual === startTime;
}
