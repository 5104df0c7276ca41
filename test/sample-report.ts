/** A made-up report with something in every part, and with names that would be markup if they were not escaped. */

import { countValue } from "../src/report/histogram.js";
import { buildReport } from "../src/report/report.js";
import { emptyStatistics } from "../src/report/statistics.js";

export const AWKWARD_NAME = `</td></svg><script>document.title="ran"</script><img src=x> &amp; 'é' 日本語.html`;

export function sampleReport(facts = {}, statistics = {}) {
  const histograms = { latencyMicroseconds: {}, sizeBytes: {} };
  for (let index = 0; index < 9000; index++) {
    const spread = Math.sin(index) + Math.sin(index * 1.7) + Math.sin(index * 2.9);
    countValue(histograms.sizeBytes, 90_000 * 2.5 ** spread);
    countValue(histograms.latencyMicroseconds, 300 * 2 ** spread);
  }
  const incident = { path: AWKWARD_NAME, id: AWKWARD_NAME, reason: "too-large", message: AWKWARD_NAME };
  return buildReport(
    {
      status: "complete",
      startedAt: "2024-05-18T01:58:10.000Z",
      wallSeconds: 2,
      passedOver: { [AWKWARD_NAME]: 3 },
      orphans: { found: 2, pruned: 0 },
      failures: [incident],
      notices: [{ ...incident, id: `${"long".repeat(60)}\u202e\n.html` }],
      workers: [5000, 4000].map((documents, index) => ({
        name: `worker ${index}`,
        documents,
        bytesIn: documents * 1e5,
        busySeconds: documents / 2600,
        share: 0,
      })),
      timeline: [1000, 3500, 6500, 9000].map((documents, index) => ({
        seconds: (index + 1) / 2,
        documents,
        bytesIn: documents * 1e5,
      })),
      peakMemoryBytes: 180e6,
      options: { inputs: [AWKWARD_NAME], workers: 2, drop: "a > b" },
      versions: { corpusExtract: "0.1.0", node: "20.19.0" },
      ...facts,
    },
    {
      ...emptyStatistics(),
      documents: {
        found: 9100,
        filtered: 0,
        written: 8990,
        empty: 10,
        skipped: 97,
        failed: 3,
        unchanged: 0,
        unfinished: 0,
      },
      bytesIn: 9e8,
      bytesOut: 6e7,
      skippedByReason: { "not-html": 97 },
      failedByReason: { "too-large": 1, "bad-json": 2 },
      warnings: { guessedEncoding: 12, replacementCharacters: 0, selectUnmatched: 0 },
      encodings: { "utf-8": 8900, "windows-1252": 100 },
      histograms,
      slowest: [{ id: AWKWARD_NAME, milliseconds: 12.5, bytes: 4e6 }],
      ...statistics,
    },
  );
}

export const BENCHMARK_ROWS = [
  [1, 2400],
  [2, 4500],
  [8, 4300],
].map(([workers, rate]) => ({
  workers,
  documentsPerSecond: rate,
  megabytesPerSecond: rate / 10,
  spread: 0.1,
  speedUp: rate / 2400,
  repeats: [rate * 0.95, rate, rate * 1.05],
}));
