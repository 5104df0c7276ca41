/** The most memory that this process has held. */

import { existsSync, readFileSync } from "node:fs";

const STATUS_FILE = "/proc/self/status";

/** On Linux, getrusage(2) keeps the peak from before `exec`, so a large parent process would show as ours. */
export function peakMemoryBytes(): number {
  const own = existsSync(STATUS_FILE) ? /^VmHWM:\s*(\d+)/m.exec(readFileSync(STATUS_FILE, "latin1")) : null;
  return 1024 * (own ? Number(own[1]) : process.resourceUsage().maxRSS);
}
