/** Times extraction of the user's own pages at several worker counts. Files are read, and no text is written. */

import type { Settings } from "../options/settings.js";
import { type BenchmarkReport, type BenchmarkRow, type Report, round } from "../report/report.js";
import { saveReportCopy } from "../report/report-copy.js";
import { extractedCount } from "../report/statistics.js";
import { Coordinator, type RunHooks } from "../run/coordinator.js";
import { startPool } from "../run/schedule/pool.js";
import type { Inputs } from "../sources/listing/inputs.js";
import { now } from "../storage/clock.js";

export const REPEATS = 5;
/** Passes are repeated for at least so long, so that the code is compiled, and a small folder gives steady figures. */
const WARM_UP_SECONDS = 0.5;
const REPEAT_SECONDS = 0.2;

export interface BenchmarkHooks extends Pick<RunHooks, "signal"> {
  onRow(row: BenchmarkRow): void;
}

/** Undefined if `signal` stopped it. */
export async function runBenchmark(
  settings: Settings,
  inputs: Inputs,
  counts: number[],
  hooks: BenchmarkHooks,
): Promise<BenchmarkReport | undefined> {
  const { signal } = hooks;
  const rows: BenchmarkRow[] = [];
  const reports: Report[] = [];
  for (const count of counts) {
    const counted = { ...settings, workers: count };
    const pool = startPool({ settings: counted, roots: [] }, count);
    const passFor = async (seconds: number): Promise<{ rate: number; report: Report }> => {
      const start = now();
      for (let documents = 0; ; ) {
        const coordinator = new Coordinator(counted, inputs, undefined, { pool, signal });
        const report = await coordinator.run();
        if (coordinator.error !== undefined) throw coordinator.error;
        documents += extractedCount(report);
        const elapsed = (now() - start) / 1000;
        if (elapsed >= seconds || signal?.aborted) return { rate: documents / elapsed, report };
      }
    };
    const repeats: number[] = [];
    try {
      let { report } = await passFor(WARM_UP_SECONDS);
      while (repeats.length < REPEATS && !signal?.aborted) {
        const repeat = await passFor(REPEAT_SECONDS);
        repeats.push(round(repeat.rate, 1));
        report = repeat.report;
      }
      if (signal?.aborted) return undefined;
      reports.push(report);
      rows.push(rowOf(count, repeats, report, rows[0]));
    } finally {
      await pool.close();
    }
    hooks.onRow(rows[rows.length - 1]);
  }
  const [best] = rows.toSorted((one, other) => other.documentsPerSecond - one.documentsPerSecond);
  const { documentsPerSecond, megabytesPerSecond } = best;
  const report = { ...reports[rows.indexOf(best)], documentsPerSecond, megabytesPerSecond, benchmark: rows };
  if (settings.report !== undefined) await saveReportCopy(settings.report, report);
  return report;
}

function rowOf(workers: number, repeats: number[], report: Report, first: BenchmarkRow | undefined): BenchmarkRow {
  const median = repeats.toSorted((one, other) => one - other)[repeats.length >> 1];
  return {
    workers,
    documentsPerSecond: median,
    megabytesPerSecond: round((median * report.bytesIn) / 1e6 / (extractedCount(report) || 1), 2),
    spread: round((Math.max(...repeats) - Math.min(...repeats)) / (median || 1), 3),
    speedUp: round(median / (first?.documentsPerSecond ?? median) || 0, 2),
    repeats,
  };
}
