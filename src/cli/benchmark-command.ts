/** The command for `--benchmark`, which prints a table and writes no text. */

import type { Settings } from "../options/settings.js";
import { figure, percent, size } from "../report/figures.js";
import type { BenchmarkRow } from "../report/report.js";
import { extractedCount } from "../report/statistics.js";
import { counted } from "../report/summary.js";
import { prepareInputs } from "../run/corpus.js";
import { REPEATS, runBenchmark } from "./benchmark.js";
import { FAILURES_SHOWN, showFailure } from "./corpus-command.js";
import { withSignals } from "./signals.js";
import { Status, say, standardOutput } from "./terminal.js";

const BENCHMARK_COLUMNS = ["workers", "documents/s", "    MB/s", "spread", "speed-up"];

export async function benchmarkCommand(settings: Settings, counts: number[]): Promise<number> {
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
