/** Waits for a pipe or a server in a way that the caller can see and stop. */

import type { ReadHooks } from "./stored-object.js";
import { StorageError } from "./system-errors.js";

const POLL_MILLISECONDS = 100;

export const stopped = (): StorageError => new StorageError("stopped", "the run was stopped");

/** Gives what `event` gives. The caller lets go of whatever it was waiting for if this rejects. */
export async function waitFor<Value>(event: Promise<Value>, hooks: ReadHooks): Promise<Value> {
  let poll: NodeJS.Timeout | undefined;
  hooks.onWait?.(true);
  try {
    return await new Promise((resolve, reject) => {
      event.then(resolve, reject);
      const check = (): unknown => hooks.isStopping?.() && reject(stopped());
      poll = setInterval(check, POLL_MILLISECONDS).unref();
      check();
    });
  } finally {
    clearInterval(poll);
    hooks.onWait?.(false);
  }
}
