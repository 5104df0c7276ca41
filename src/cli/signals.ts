/** Turns SIGINT and SIGTERM into a request to stop. A second signal ends the process at once. */

import { now } from "../storage/clock.js";

const STATUSES = { SIGINT: 130, SIGTERM: 143 };
/** Something may keep the process alive after the run has stopped, such as a pipe that nobody reads. */
const EXIT_MILLISECONDS = 200;

/** Resolves to the signal's exit status if there was one, and else to that of `work`. */
export async function withSignals(work: (signal: AbortSignal) => Promise<number>): Promise<number> {
  const controller = new AbortController();
  const { signal } = controller;
  for (const [name, status] of Object.entries(STATUSES)) {
    let firstAt: number | undefined;
    process.on(name, () => {
      firstAt ??= now();
      // A wrapper such as npx passes on the signal that the terminal has already sent us.
      if (now() - firstAt > EXIT_MILLISECONDS) process.exit(status);
      controller.abort(status);
    });
  }
  // A signal to the whole process group also ends our reader, and the broken pipe is then not the news.
  const status = await work(signal).catch((error) => (signal.aborted ? signal.reason : Promise.reject(error)));
  if (!signal.aborted) return status;
  setTimeout(() => process.exit(signal.reason), EXIT_MILLISECONDS).unref();
  return signal.reason;
}
