/** The command for many documents: a run with its progress and summary, or a benchmark with its table. */

import type { Settings } from "../options/settings.js";
import { figure, percent, size } from "../report/figures.js";
import type { BenchmarkRow } from "../report/report.js";
import { extractedCount, type FilteredDocument, type Incident } from "../report/statistics.js";
import { counted, summaryLines } from "../report/summary.js";
import { prepareInputs, runCorpus } from "../run/corpus.js";
import { runFilesOf } from "../run/state/output-folder.js";
import type { OpenSource } from "../sources/source.js";
import { progressView } from "./progress.js";
import { withSignals } from "./signals.js";
import { complain, Status, say, standardOutput } from "./terminal.js";

const FAILURES_SHOWN = 5;
const BENCHMARK_COLUMNS = ["workers", "documents/s", "    MB/s", "spread", "speed-up"];

const showFailure = ({ id, message }: Incident): void => complain(`${id}: ${message}`);

/** `opened` is the run's one input, a stream whose first bytes have been read. */
export async function corpusCommand(settings: Settings, opened?: OpenSource): Promise<number> {
  const inputs = await prepareInputs(settings);
  const { out, quiet } = settings;
  const stream = out === undefined ? standardOutput() : undefined;
  const view = quiet ? undefined : progressView(stream?.isTTY === true);
  let shown = 0;
  const onFailure = (failure: Incident): void => {
    // With no output folder there is no log to name the rest.
    if (out !== undefined && shown === FAILURES_SHOWN) return;
    shown++;
    view?.clear();
    showFailure(failure);
  };
  const onFiltered = ({ id, reason }: FilteredDocument): void => {
    view?.clear();
    if (!quiet) complain(`${id}: filtered: ${reason}`);
  };
  return withSignals(async (signal) => {
    const report = await runCorpus(settings, inputs, {
      signal,
      stream,
      opened,
      onFailure,
      onFiltered,
      onProgress: view?.show,
    }).finally(view?.clear);
    const places = out === undefined ? {} : runFilesOf(out, settings.shard);
    const unshown = report.documents.failed - shown;
    if (unshown > 0)
      complain(`${counted(unshown, "more failure")}${"failures" in places ? ` in ${places.failures}` : ""}`);
    if (!quiet)
      for (const line of summaryLines(report, { ...places, ...(settings.report && { report: settings.report }) }))
        say(line);
    return report.documents.failed > 0 ? Status.SomeFailed : Status.Success;
  });
}

export async function benchmarkCommand(settings: Settings, counts: number[]): Promise<number> {
  const { runBenchmark, REPEATS } = await import("../run/benchmark.js");
  const inputs = await prepareInputs(settings);
  const printRow = (cells: string[]): void => {
    standardOutput().write(
      `${cells.map((cell, index) => cell.padStart(BENCHMARK_COLUMNS[index].length)).join("  ")}\n`,
    );
  };
  let hasHeading = false;
  const onRow = ({ workers, documentsPerSecond, megabytesPerSecond, spread, speedUp }: BenchmarkRow): void => {
    if (!hasHeading) printRow(BENCHMARK_COLUMNS);
    hasHeading = true;
    printRow([
      `${workers}`,
      figure(documentsPerSecond),
      figure(megabytesPerSecond),
      percent(spread),
      `${speedUp.toFixed(2)}x`,
    ]);
  };
  return withSignals(async (signal) => {
    const report = await runBenchmark(settings, inputs, counts, { signal, onRow });
    if (report === undefined) return Status.CannotRun;
    for (const failure of report.failures.slice(0, FAILURES_SHOWN)) showFailure(failure);
    if (!settings.quiet) {
      const sizes = `${size(report.bytesIn)} of HTML, ${size(report.bytesOut)} of text, none written`;
      say(`Median of ${REPEATS} repeats after a warm-up. ${counted(extractedCount(report), "document")}, ${sizes}.`);
    }
    return report.documents.failed > 0 ? Status.SomeFailed : Status.Success;
  });
}
