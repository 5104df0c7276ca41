/** How much address space the process may reserve, which clusters often limit with `ulimit -v`. */

import { existsSync, readFileSync } from "node:fs";

const LIMITS = "/proc/self/limits";

/** In bytes. */
export function addressSpaceLimit(): number {
  const limits = existsSync(LIMITS) ? readFileSync(LIMITS, "latin1") : "";
  return Number(/^Max address space +(\d+)/m.exec(limits)?.[1] ?? Infinity);
}
