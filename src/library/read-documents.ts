/** A run whose documents come to the caller, one at a time. */

import { PassThrough } from "node:stream";
import { OptionError } from "../extractor/option-error.js";
import type { CorpusOptions } from "../options/options.js";
import type { Settings } from "../options/settings.js";
import type { Report } from "../report/report.js";
import { RunError } from "../report/run-error.js";
import type { FilteredDocument, Incident } from "../report/statistics.js";
import { type CorpusRecord, recordsIn } from "../sinks/record-blocks.js";
import { importUnbundled } from "./run-loader.js";
import { type RunControls, readRunOptions, requireFunction } from "./run-options.js";

const OUTPUT_OPTIONS = ["out", "format", "compress", "resume", "prune", "overwrite"] as const;

export interface ReadOptions extends Omit<CorpusOptions, (typeof OUTPUT_OPTIONS)[number]> {
  /** Called for each document that fails. Without it, the loop throws a `RunError` after the last good document. */
  onFailure?: (failure: Incident) => void;
  /** Called for each document that a filter drops. */
  onFiltered?: (document: FilteredDocument) => void;
  /** Stops the run. The loop then throws the signal's reason. */
  signal?: AbortSignal;
}

export interface DocumentIterator extends AsyncGenerator<CorpusRecord, void, undefined> {
  /** There once the loop has ended. */
  report?: Report;
}

/**
 * Gives the records of any inputs in the order of their listing. The workers stay a bounded way ahead of the loop, start
 * when it does and end when it does. Throws an `OptionError` at once for a bad option.
 */
export function readDocuments(options: ReadOptions): DocumentIterator {
  const { onFailure, onFiltered, ...others } = options ?? {};
  const unused = OUTPUT_OPTIONS.find((name) => (others as CorpusOptions)[name] !== undefined);
  if (unused) throw new OptionError(`readDocuments writes no output, so it takes no ${unused}. See extractCorpus.`);
  requireFunction("onFailure", onFailure);
  requireFunction("onFiltered", onFiltered);
  const [settings, controls] = readRunOptions({ ...others, format: "jsonl" });
  const documents: DocumentIterator = iterate(settings, { ...controls, onFailure, onFiltered }, (report) => {
    documents.report = report;
  });
  return documents;
}

async function* iterate(
  settings: Settings,
  { signal, ...hooks }: RunControls & Pick<ReadOptions, "onFailure" | "onFiltered">,
  onReport: (report: Report) => void,
): AsyncGenerator<CorpusRecord, void, undefined> {
  signal?.throwIfAborted();
  const { prepareInputs, runCorpus } = await importUnbundled<typeof import("../run/corpus.js")>("../run/corpus.js");
  const inputs = await prepareInputs(settings);
  const stream = new PassThrough({ objectMode: true, highWaterMark: 1 });
  const stopping = new AbortController();
  const stop = (): void => {
    stopping.abort();
    // Workers that wait for the loop must come round to seeing that they are to stop.
    stream.on("data", () => {});
  };
  signal?.addEventListener("abort", stop);
  const running = runCorpus(settings, inputs, { ...hooks, stream, sendsRecords: true, signal: stopping.signal });
  const ended = running.then(onReport, () => {}).finally(() => stream.end());
  try {
    for await (const block of stream.iterator({ destroyOnReturn: false })) {
      for (const record of recordsIn(block)) {
        signal?.throwIfAborted();
        yield record;
      }
    }
    signal?.throwIfAborted();
    const report = await running;
    if (report.documents.failed > 0 && hooks.onFailure === undefined) throw failureOf(report);
  } finally {
    signal?.removeEventListener("abort", stop);
    stop();
    await ended;
  }
}

function failureOf(report: Report): RunError {
  const [{ id, message }] = report.failures;
  const { failed } = report.documents;
  const error = new RunError(
    `${failed} of the documents failed, and the rest have been given. The first is ${id}: ${message}`,
  );
  error.report = report;
  return error;
}
