/** The HTML report: what it says, and how it behaves in headless Chromium where that is installed. */

import { pathToFileURL } from "node:url";
import { DomUtils, parseDocument } from "htmlparser2";
import { describe, expect, test } from "vitest";
import { renderHtmlReport } from "../src/report/html-report.js";
import { emptyStatistics } from "../src/report/statistics.js";
import { concat, response, warcRecord } from "./archive-builders.js";
import { CHROMIUM, expectToFit, openBrowser } from "./browser.js";
import { Project } from "./command/project.js";
import { AWKWARD_NAME, BENCHMARK_ROWS, sampleReport } from "./sample-report.js";

const textsIn = (page, name) => DomUtils.getElementsByTagName(name, parseDocument(page)).map(DomUtils.textContent);
const textsOf = (report, name) => textsIn(renderHtmlReport(report), name);
const benchmark = { ...sampleReport(), benchmark: BENCHMARK_ROWS };

test("the page has the headline, the totals and the failures by reason", () => {
  expect(textsOf(sampleReport(), "h1")).toEqual(["4,500 documents a second"]);
  expect(textsOf(sampleReport(), "dd")).toEqual(["9,000", "2 s", "450 MB", "900 MB", "60 MB", "180 MB"]);
  expect(textsOf(sampleReport(), "tr").slice(1, 3)).toEqual(["bad-json266.7%", "too-large133.3%"]);
  expect(textsOf(sampleReport(), "p")).toContain("3 of 9,100 documents failed.");
});

test("the funnel goes from found to written, through the filters in their order", () => {
  const documents = {
    ...emptyStatistics().documents,
    found: 100,
    skipped: 10,
    failed: 1,
    filtered: 45,
    empty: 4,
    written: 40,
  };
  const filteredByRule = { "c4:lorem_ipsum": 5, language: 25, "c4:curly_bracket": 15 };
  const rows = textsOf({ ...sampleReport(), documents, filteredByRule }, "tr");
  expect(rows.slice(rows.indexOf("Found100100.0%")).slice(1, 9)).toEqual([
    "Skipped−109090.0%",
    "Failed−18989.0%",
    "Filtered by language−256464.0%",
    "Filtered by c4−204444.0%",
    "c4:curly_bracket15",
    "c4:lorem_ipsum5",
    "Without text−44040.0%",
    "Written4040.0%",
  ]);
});

test("the charts hold the report's values", () => {
  const tooltips = textsOf(benchmark, "title");
  expect(tooltips).toContain("1 s to 1.5 s: 6,000 documents a second");
  expect(tooltips).toContain("4,300 documents a second at 8");
  const bars = textsOf(benchmark, "rect").map((tooltip) => Number(tooltip.split(": ")[1].replace(",", "")));
  expect(bars.reduce((sum, count) => sum + count)).toBe(2 * 9000);
  expect(textsOf(sampleReport(), "h2")).not.toContain("Scaling");
});

test("names stay text, and invisible characters show", () => {
  const cells = textsOf(sampleReport(), "td");
  expect(cells.filter((cell) => cell === AWKWARD_NAME)).toHaveLength(5);
  expect(cells).toContain(`${"long".repeat(60)}\\u202e\\u000a.html`);
  expect([...textsOf(sampleReport(), "script"), ...textsOf(sampleReport(), "img")]).toEqual([]);
});

test("a run that stopped before its first document still gives a sound page", () => {
  const facts = { status: "aborted", error: "the disk is full", wallSeconds: 0, timeline: [], workers: [] };
  const report = sampleReport(facts, emptyStatistics());
  expect(renderHtmlReport(report)).not.toMatch(/NaN|Infinity|undefined/);
  expect(textsOf(report, "p")).toContain("The run could not go on: the disk is full");
});

test("shards that share a page show their whole job, while a JSON copy is the shard's own", async () => {
  const project = new Project(
    Object.fromEntries(Array.from({ length: 30 }, (_, index) => [`in/${index}.html`, "<p>a"])),
  );
  const shard = (index, copy) => project.run(["in", "--out", "out", "--shard", `${index}/4`, "--report", copy]);
  const { read } = project;
  await shard(0, "run.html");
  expect(textsIn(read("run.html"), "p")).toContain("No report yet from 3 of 4 shards: 1, 2, 3.");
  const runs = await Promise.all([1, 2, 3].map((index) => shard(index, "run.html")));
  expect(runs.map(({ status }) => status)).toEqual([0, 0, 0]);
  expect(textsIn(read("run.html"), "p")).toContain("All 4 shards together.");
  expect(textsIn(read("run.html"), "dd")[0]).toBe("30");
  await shard(1, "own.json");
  expect(JSON.parse(read("own.json")).options.shard).toBe("1/4");
});

test("the timeline leaves out an archive's skipped records", async () => {
  const requests = Buffer.concat(Array(150_000).fill(warcRecord("request", "GET /")));
  const project = new Project({ "in/a.warc": concat(response("<p>a"), requests) });
  await project.run(["in", "--out", "out", "--format", "jsonl"]);
  const { timeline } = project.report();
  expect(Math.max(...timeline.map(({ documents }) => documents))).toBe(1);
});

describe.skipIf(!CHROMIUM)("in Chromium (skipped unless it is on the PATH)", () => {
  test("the page loads nothing, runs nothing, draws its charts and fits wide and narrow screens", async () => {
    const name = `<img src=x onerror="console.log(1)">  &amp; 頁${"x".repeat(180)}`;
    const project = new Project({
      [`in/${name}.html`]: "<p>a",
      [`in/${name}.warc`]: "no archive",
      "in/b.html": "<p>b".repeat(999),
    });
    expect((await project.run(["in", "--benchmark", "--workers", "1,2", "--report", "run.html"])).status).toBe(1);
    const url = pathToFileURL(project.path("run.html")).href;
    const { page, events } = await openBrowser();
    await page.setContent(renderHtmlReport(benchmark));
    expect(await page.title()).toBe("corpus-extract: 4,500 documents a second");
    expect(await page.getByText(AWKWARD_NAME, { exact: true }).count()).toBe(5);
    await expectToFit(page);
    const chartsFit = await page.locator("svg").evaluateAll((charts) =>
      charts.map((chart) => {
        const { x, width, height } = chart.getBBox();
        return x >= -1 && x + width <= chart.viewBox.baseVal.width && height > 200;
      }),
    );
    expect(chartsFit).toEqual([true, true, true, true]);

    await page.goto(url);
    expect(await page.locator("td.name").allInnerTexts()).toEqual(
      expect.arrayContaining([`in/${name}.html`, `in/${name}.warc`]),
    );
    expect(await page.locator("h2").allInnerTexts()).toEqual(
      expect.arrayContaining(["Scaling", "Failures", "Worker balance", "Latency", "Slowest documents"]),
    );
    await expectToFit(page);
    expect(events).toEqual([url]);
  });
});

test("the peak memory is the command's own, and not that of the process that started it", async () => {
  const ballast = Buffer.alloc(400e6, 1);
  const project = new Project({ "in/a.html": "<p>a" });
  await project.extract(["in"]);
  expect(project.report().peakMemoryBytes).toBeGreaterThan(10e6);
  expect(project.report().peakMemoryBytes).toBeLessThan(ballast.length);
});
