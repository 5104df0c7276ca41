/** The report as one HTML page that needs no script, no network and no other file. */

import { duration, figure, percent, size, TIME_UNITS, unitFor, whole } from "./figures.js";
import { percentile } from "./histogram.js";
import { bar, histogramChart, linearAxis, lineChart } from "./html-charts.js";
import { funnel } from "./html-funnel.js";
import { type Column, type Content, html, type Markup, table } from "./html-markup.js";
import { htmlPage, section, tiles } from "./html-page.js";
import { type BenchmarkReport, type BenchmarkRow, INCIDENTS_QUOTED, type Report } from "./report.js";
import { extractedCount, type Incident, mostFirst, totalOf, unmatchedDrops } from "./statistics.js";

const MOST_TIMELINE_POINTS = 80;
const MOST_SHARDS_LISTED = 20;

export function renderHtmlReport(report: Report | BenchmarkReport): string {
  const rate = figure(report.documentsPerSecond || 0);
  const { corpusExtract, node } = report.versions;
  const body = html`<header>
<p>corpus-extract ${corpusExtract} on Node ${node}, started ${report.startedAt.replace("T", " ").replace(/\.\d+Z$/, " UTC")}</p>
<h1><strong>${rate}</strong> documents a second</h1>
${outcome(report)}
${totals(report)}
</header>
<main>
${"benchmark" in report && scaling(report.benchmark)}
${incidents("Failures", report.failures, report.failedByReason)}
${documents(report)}
${throughput(report)}
${workers(report)}
${distributions(report)}
${slowest(report)}
${counts("Skipped", "Reason", report.skippedByReason)}
${counts("Files passed over", "Kind", report.passedOver)}
${counts("Encodings", "Encoding", report.encodings)}
${options(report)}
${incidents("Notices", report.notices, {})}
</main>`;
  return htmlPage(`corpus-extract: ${rate} documents a second`, body);
}

function listed(shards: number[]): string {
  return shards.slice(0, MOST_SHARDS_LISTED).join(", ") + (shards.length > MOST_SHARDS_LISTED ? " and more" : "");
}

function outcome({ status, error, documents, shards, partialListing }: Report): Content {
  const troubles = [
    status === "interrupted" && "The run was interrupted.",
    status === "aborted" && `The run could not go on: ${error}`,
    !!shards?.missing.length &&
      `No report yet from ${shards.missing.length} of ${shards.count} shards: ${listed(shards.missing)}.`,
    documents.failed > 0 && `${whole(documents.failed)} of ${whole(documents.found)} documents failed.`,
  ].filter(Boolean);
  return [
    troubles.map((trouble) => html`<p class="bad">${trouble}</p>`),
    troubles.length === 0 && html`<p class="good">Complete, with no failure.</p>`,
    shards?.missing.length === 0 && html`<p>All ${shards.count} shards together.</p>`,
    documents.unchanged > 0 &&
      html`<p>Unchanged since an earlier run, and not extracted again: ${whole(documents.unchanged)}.</p>`,
    partialListing && html`<p>The listing of inputs was partial: ${partialListing}</p>`,
  ];
}

function totals(report: Report): Markup {
  return tiles({
    "Documents extracted": whole(extractedCount(report)),
    "Wall time": duration(report.wallSeconds),
    "HTML a second": size((report.megabytesPerSecond || 0) * 1e6),
    "HTML in": size(report.bytesIn),
    "Text out": size(report.bytesOut),
    "Peak memory": size(report.peakMemoryBytes),
  });
}

function scaling(benchmark: BenchmarkRow[]): Content {
  const rows = benchmark.toSorted((first, second) => first.workers - second.workers);
  const points = rows.map(({ workers, documentsPerSecond, repeats }) => ({
    x: workers,
    y: documentsPerSecond,
    range: [Math.min(...repeats), Math.max(...repeats)] as [number, number],
    tooltip: `${figure(documentsPerSecond)} documents a second at ${workers}`,
  }));
  const [first] = points;
  const most = points[points.length - 1].x;
  // The line of perfect scaling stops a little above the best result, or it would flatten the curve.
  const reach = Math.min(most, (first.x * 1.4 * Math.max(...points.map(({ y }) => y))) / first.y || most);
  const perfect = [
    { x: first.x, y: first.y },
    { x: reach, y: (first.y * reach) / first.x },
  ];
  const columns = ["Workers", "Documents/s", "MB/s", "Spread", "Speed-up"].map((title): Column => [title, "number"]);
  const cells = benchmark.map((row) => [
    row.workers,
    figure(row.documentsPerSecond),
    figure(row.megabytesPerSecond),
    percent(row.spread),
    `${row.speedUp.toFixed(2)}×`,
  ]);
  return [
    section("Scaling", [
      lineChart(linearAxis("Workers", most, 1), "Documents a second", points, perfect),
      html`<p>Medians, with the range of the repeats. The dashed line is perfect scaling.</p>`,
    ]),
    section("Benchmark", [table(columns, cells), html`<p>The rest of this page is one pass of the fastest row.</p>`]),
  ];
}

function throughput({ timeline, wallSeconds, documentsPerSecond }: Report): Content {
  if (!documentsPerSecond) return false;
  const [unitSeconds, unitName] = unitFor(TIME_UNITS, wallSeconds / 2);
  const points = [];
  let before = { seconds: 0, documents: 0 };
  for (const point of timeline) {
    // Workers report in batches, so a very short interval has a rate that means nothing.
    if (point.seconds - before.seconds < wallSeconds / MOST_TIMELINE_POINTS) continue;
    // The total falls when a batch is taken back, as after a worker's death.
    const rate = Math.max(0, point.documents - before.documents) / (point.seconds - before.seconds);
    const tooltip = `${duration(before.seconds)} to ${duration(point.seconds)}: ${figure(rate)} documents a second`;
    points.push({ x: (before.seconds + point.seconds) / 2 / unitSeconds, y: rate, tooltip });
    before = point;
  }
  if (points.length < 2) return section("Throughput over time", html`<p>The run was too short to draw.</p>`);
  const end = Math.max(wallSeconds, before.seconds) / unitSeconds;
  const mean = [0, end].map((x) => ({ x, y: documentsPerSecond }));
  return section("Throughput over time", [
    lineChart(linearAxis(`Time (${unitName})`, end), "Documents a second", points, mean),
    html`<p>The dashed line is the whole run's rate.</p>`,
  ]);
}

function workers({ workers: shares, wallSeconds }: Report): Content {
  const columns: Column[] = [
    ["Worker", "word"],
    ["Documents", "number"],
    ["Share", "number"],
    ["HTML", "number"],
    ["Busy", "number"],
    ["", "bar"],
  ];
  const rows = shares.map(({ name, documents, share, bytesIn, busySeconds }) => [
    name,
    whole(documents),
    percent(share),
    size(bytesIn),
    duration(busySeconds),
    bar(busySeconds / wallSeconds),
  ]);
  const note = html`<p>Each bar is the time that a worker was busy, out of the wall time.</p>`;
  return rows.length > 0 && section("Worker balance", [table(columns, rows), note]);
}

function distributions({ histograms: { sizeBytes, latencyMicroseconds }, latencyMilliseconds }: Report): Content {
  if (Object.keys(sizeBytes).length === 0 || Object.keys(latencyMicroseconds).length === 0) return false;
  const sizes = [0.5, 0.9, 0.99].map((fraction) => size(percentile(sizeBytes, fraction)));
  const { p50, p90, p99, max } = latencyMilliseconds;
  const times = [p50, p90, p99, max].map((milliseconds) => duration(milliseconds / 1000));
  return [
    section("Document size", [
      histogramChart(sizeBytes, "HTML", size),
      html`<p>Median ${sizes[0]}, 90% under ${sizes[1]}, 99% under ${sizes[2]}.</p>`,
    ]),
    section("Latency", [
      histogramChart(latencyMicroseconds, "Time for one document", (microseconds) => duration(microseconds / 1e6)),
      html`<p>Median ${times[0]}, 90% under ${times[1]}, 99% under ${times[2]}, slowest ${times[3]}.</p>`,
    ]),
  ];
}

function countTable(title: string, byName: Record<string, number>, total = totalOf(byName)): Content {
  const rows = mostFirst(byName).filter(([, count]) => count > 0);
  const cells = rows.map(([name, count]) => [name, whole(count), percent(count / total), bar(count / total)]);
  return rows.length > 0 && table([[title], ["Count", "number"], ["Share", "number"], ["", "bar"]], cells);
}

function counts(heading: string, title: string, byName: Record<string, number>): Content {
  const content = countTable(title, byName);
  return content && section(heading, content);
}

function documents(report: Report): Markup {
  const { warnings, orphans, dropMatches } = report;
  const doubts = {
    "Encoding guessed": warnings.guessedEncoding,
    "Text has U+FFFD": warnings.replacementCharacters,
    "--select matched nothing": warnings.selectUnmatched,
  };
  const unmatched = unmatchedDrops(dropMatches);
  return section("From found to written", [
    funnel(report),
    countTable("Worth a look", doubts, report.documents.found),
    unmatched !== undefined && html`<p>${unmatched}.</p>`,
    orphans.found > 0 &&
      html`<p>Outputs whose source is gone: ${whole(orphans.found)}, of which ${whole(orphans.pruned)} removed.</p>`,
  ]);
}

function slowest(report: Report): Content {
  const rows = report.slowest.map(({ id, milliseconds, bytes }) => [id, size(bytes), duration(milliseconds / 1000)]);
  const columns: Column[] = [
    ["Document", "name"],
    ["HTML", "number"],
    ["Time", "number"],
  ];
  return rows.length > 0 && section("Slowest documents", table(columns, rows));
}

function incidents(heading: string, quoted: Incident[], byReason: Record<string, number>): Content {
  const total = totalOf(byReason);
  if (total === 0 && quoted.length === 0) return false;
  const rows = quoted.map(({ id, reason, message }) => [id, reason, message]);
  const content = [
    countTable("Reason", byReason),
    rows.length > 0 &&
      table(
        [
          ["Document", "name"],
          ["Reason", "word"],
          ["Message", "sentence"],
        ],
        rows,
      ),
    total > rows.length &&
      html`<p>These are the first ${rows.length}. With --out, _errors.jsonl has all ${whole(total)}.</p>`,
    total === 0 &&
      rows.length === INCIDENTS_QUOTED &&
      html`<p>These are the first ${rows.length}. With --out, _notices.ndjson has them all.</p>`,
  ];
  return section(heading, content, "wide");
}

function options(report: Report): Content {
  const rows = Object.entries(report.options)
    .filter(([, value]) => value !== undefined && value !== false && String(value) !== "")
    .map(([name, value]) => [name, typeof value === "string" ? value : JSON.stringify(value)]);
  return rows.length > 0 && section("Options", table([["Option"], ["Value", "name"]], rows));
}
