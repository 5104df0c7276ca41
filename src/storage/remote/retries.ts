/** Tries again after a drop, a stall or a busy server, and decides when to give up. */

import type { ReadHooks } from "../stored-object.js";
import { causeOf, codeOf, StorageError } from "../system-errors.js";
import { stopped, waitFor } from "../waiting.js";
import { TransientError } from "./response.js";

const FIRST_DELAY_SECONDS = 0.25;
const LONGEST_DELAY_SECONDS = 60;
const LONGEST_RETRY_AFTER_SECONDS = 900;
const MOST_STALLS = 3;
const NETWORK = "network";
/** An unknown host, a bad certificate, or an answer that is not HTTP. */
const LASTING_FAULT =
  /^ENOTFOUND$|^EPROTO$|CERT|^UNABLE_TO_|^ERR_(TLS|INVALID)_|^HPE_(INVALID_CONSTANT|HEADER_OVERFLOW)/;

function setting(name: string, usual: number): number {
  const value = Number(process.env[name] || Number.NaN);
  return value >= 0 ? value : usual;
}

/** Hosts that have used up their tries without answering. A list of a million URLs must not wait for each in turn. */
const silentHosts = new Set<string>();

export class Retries {
  private readonly mostRetries = setting("CORPUS_EXTRACT_RETRIES", 8);
  private readonly stallSeconds = setting("CORPUS_EXTRACT_STALL_SECONDS", 10) || 10;
  private stalls = 0;

  constructor(
    private readonly host: string,
    public hooks: ReadHooks,
  ) {}

  /** Repeats `attempt` until it succeeds. Its signal is aborted if it fails. Rejects with a StorageError. */
  async run<Value>(attempt: (signal: AbortSignal) => Promise<Value>): Promise<Value> {
    this.stalls = 0;
    for (let retries = 0; ; retries++) {
      if (this.hooks.isStopping?.()) throw stopped();
      const controller = new AbortController();
      try {
        const value = await attempt(controller.signal);
        silentHosts.delete(this.host);
        return value;
      } catch (thrown) {
        controller.abort();
        await this.backOff(thrown instanceof StorageError ? thrown : networkError(thrown), retries);
      }
    }
  }

  /** Waits for the server's next sign of life, twice as long after each stall. */
  watch<Value>(event: Promise<Value>): Promise<Value> {
    const seconds = this.stallSeconds * 2 ** this.stalls;
    return this.waitAtMost(seconds, event, () => {
      this.stalls++;
      throw new TransientError(NETWORK, `the server sent nothing for ${seconds} seconds`);
    });
  }

  /** Throws the error if there is to be no other try. */
  private async backOff(error: StorageError, retries: number): Promise<void> {
    if (!(error instanceof TransientError)) throw error;
    const { reason, message, delaySeconds } = error;
    if (delaySeconds > LONGEST_RETRY_AFTER_SECONDS) {
      throw new StorageError(reason, `${message}, and asks for a wait of ${Math.round(delaySeconds)} seconds`);
    }
    const isSilent = reason === NETWORK && silentHosts.has(this.host);
    if (retries >= this.mostRetries || this.stalls >= MOST_STALLS || (isSilent && retries > 0)) {
      if (reason === NETWORK) silentHosts.add(this.host);
      throw new StorageError(reason, retries > 0 ? `${message}, after ${retries + 1} tries` : message);
    }
    // One drop is most often an idle connection that the server closed. The random part keeps workers out of step.
    const backoff = retries === 0 && reason === NETWORK ? 0 : FIRST_DELAY_SECONDS * 2 ** Math.max(retries - 1, 0);
    const seconds = Math.max(delaySeconds, Math.min(backoff, LONGEST_DELAY_SECONDS) * (0.5 + Math.random() / 2));
    await this.waitAtMost(seconds, new Promise<void>(() => {}), () => {});
  }

  private async waitAtMost<Value>(seconds: number, event: Promise<Value>, otherwise: () => Value): Promise<Value> {
    let timer: NodeJS.Timeout | undefined;
    const timeUp = new Promise((resolve) => {
      timer = setTimeout(resolve, Math.ceil(seconds * 1000));
    });
    try {
      return await waitFor(Promise.race([event, timeUp.then(otherwise)]), this.hooks);
    } finally {
      clearTimeout(timer);
    }
  }
}

function networkError(thrown: unknown): StorageError {
  // A host with several addresses fails once for each.
  const error = thrown instanceof AggregateError ? thrown.errors[0] : thrown;
  const code = codeOf(error) ?? "";
  const message = code === "ECONNRESET" ? "the connection was dropped" : `the connection failed: ${causeOf(error)}`;
  return new (LASTING_FAULT.test(code) ? StorageError : TransientError)(NETWORK, message);
}
