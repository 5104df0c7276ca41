/** A whole run, as a library call. */

import { resolve } from "node:path";
import { OptionError } from "../extractor/option-error.js";
import type { CorpusOptions } from "../options/options.js";
import type { Report } from "../report/report.js";
import { importUnbundled } from "./run-loader.js";
import { readRunOptions } from "./run-options.js";

/**
 * Extracts a corpus into `out`, and resolves to the report, also when documents failed or `signal` stopped the run.
 * Rejects with an `OptionError` for a bad option, and with a `RunError` when the run cannot start or go on.
 */
export async function extractCorpus(options: CorpusOptions): Promise<Report> {
  const [settings, controls] = readRunOptions(options ?? {});
  if (settings.out === undefined) throw new OptionError("Give out, the output folder.");
  // The caller goes on running, and may change its current folder.
  settings.out = resolve(settings.out);
  const { prepareInputs, runCorpus } = await importUnbundled<typeof import("../run/corpus.js")>("../run/corpus.js");
  return runCorpus(settings, await prepareInputs(settings), controls);
}
