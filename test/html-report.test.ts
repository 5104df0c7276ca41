/** The HTML report: what it says, and how it behaves in headless Chromium where that is installed. */

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { DomUtils, parseDocument } from "htmlparser2";
import { describe, expect, test } from "vitest";
import { renderHtmlReport } from "../src/report/html-report.js";
import { emptyStatistics } from "../src/report/statistics.js";
import { AWKWARD_NAME, BENCHMARK_ROWS, sampleReport } from "./sample-report.js";

const textsOf = (report, name) =>
  DomUtils.getElementsByTagName(name, parseDocument(renderHtmlReport(report))).map(DomUtils.textContent);
const benchmark = { ...sampleReport(), benchmark: BENCHMARK_ROWS };

test("the page has the headline, the totals and the failures by reason", () => {
  expect(textsOf(sampleReport(), "h1")).toEqual(["4,500 documents a second"]);
  expect(textsOf(sampleReport(), "dd")).toEqual(["9,000", "2 s", "450 MB", "900 MB", "60 MB", "180 MB"]);
  expect(textsOf(sampleReport(), "tr").slice(1, 3)).toEqual(["bad-json266.7%", "too-large133.3%"]);
  expect(textsOf(sampleReport(), "p")).toContain("3 of 9,100 documents failed.");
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

const executablePath = (process.env.PATH ?? "")
  .split(delimiter)
  .flatMap((folder) => ["chromium", "chromium-browser", "google-chrome"].map((name) => join(folder, name)))
  .find(existsSync);

describe.skipIf(!executablePath)("in Chromium (skipped unless it is on the PATH)", () => {
  test("the page loads nothing, runs nothing, draws its charts and fits wide and narrow screens", async () => {
    const { chromium } = await import("playwright-core");
    const browser = await chromium.launch({ executablePath });
    try {
      const page = await browser.newPage();
      const events = [];
      page.on("request", (request) => events.push(request.url())).on("console", (line) => events.push(line.text()));
      await page.setContent(renderHtmlReport(benchmark));
      expect(await page.title()).toBe("corpus-extract: 4,500 documents a second");
      expect(await page.getByText(AWKWARD_NAME, { exact: true }).count()).toBe(5);
      for (const width of [1280, 375]) {
        await page.setViewportSize({ width, height: 800 });
        expect(await page.evaluate("document.documentElement.scrollWidth")).toBeLessThanOrEqual(width);
      }
      const chartsFit = await page.locator("svg").evaluateAll((charts) =>
        charts.map((chart) => {
          const { x, width, height } = chart.getBBox();
          return x >= -1 && x + width <= chart.viewBox.baseVal.width && height > 200;
        }),
      );
      expect(chartsFit).toEqual([true, true, true, true]);
      expect(events).toEqual([]);
    } finally {
      await browser.close();
    }
  }, 120_000);
});
