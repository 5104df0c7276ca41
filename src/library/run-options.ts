/** Checks the options of the library calls that start a run. */

import { OptionError } from "../extractor/option-error.js";
import type { CorpusOptions } from "../options/options.js";
import { readSettings, type Settings } from "../options/settings.js";

export type RunControls = Pick<CorpusOptions, "onProgress" | "signal">;

export function requireFunction(name: string, value: unknown): void {
  if (value !== undefined && typeof value !== "function") throw new OptionError(`${name} must be a function.`);
}

export function readRunOptions({ onProgress, signal, ...flags }: CorpusOptions): [Settings, RunControls] {
  const settings = readSettings(flags);
  if (settings.inputs.length === 0 && !settings.filesFrom) throw new OptionError("Give inputs or filesFrom.");
  requireFunction("onProgress", onProgress);
  if (signal !== undefined && typeof signal?.addEventListener !== "function") {
    throw new OptionError("signal must be an AbortSignal.");
  }
  return [settings, { onProgress, signal }];
}
