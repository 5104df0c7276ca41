/** Compares main content with the labels, and prints the scores as Markdown tables. */

import { printTable } from "../bench/harness.js";
import { htmlToText } from "../dist/src/index.js";
import type { LabelledPage } from "./labelled-pages.js";
import { MANUALS } from "./manuals.js";
import { f1, type Overlap, overlapOf, pooled, snippetOverlapOf, sum } from "./metrics.js";

export interface Outcome {
  page: LabelledPage;
  main: Overlap;
  full: Overlap;
}

const SHORT_PAGE = 150;
const fixed = (value: number): string => value.toFixed(3);
const percent = (value: number): string => `${(100 * value).toFixed(1)}%`;

export function outcomeOf(page: LabelledPage, mainContentOf: (html: Buffer) => string): Outcome {
  const html = page.html();
  const compare = page.mainContent === undefined ? snippetOverlapOf : overlapOf;
  return { page, main: compare(page, mainContentOf(html)), full: compare(page, htmlToText(html)) };
}

function meanRow(name: string, some: Outcome[]): (string | number)[] {
  const means = (["main", "full"] as const).map((text) => sum(some, (outcome) => f1(outcome[text])) / some.length);
  return [name, some.length, ...means.map(fixed)];
}

function printSets(outcomes: Outcome[]): void {
  const labelled = outcomes.filter(({ page }) => page.set !== "manuals" && page.mainContent !== undefined);
  const rows = [...new Set(labelled.map(({ page }) => page.set))].flatMap((set) => {
    const ofSet = labelled.filter(({ page }) => page.set === set);
    const types = [...new Set(ofSet.map(({ page }) => page.type))].sort();
    const byType = types.map((type) =>
      meanRow(
        `${set}: ${type}`,
        ofSet.filter(({ page }) => page.type === type),
      ),
    );
    return [meanRow(set, ofSet), ...(types.length > 1 ? byType : [])];
  });
  const short = labelled.filter(({ main }) => main.expected > 0 && main.expected < SHORT_PAGE);
  const snippets = outcomes.filter(({ page }) => page.mainContent === undefined);
  const pooledF1s = (["main", "full"] as const).map((text) => f1(pooled(snippets.map((outcome) => outcome[text]))));
  printTable(
    ["Set", "Pages", "Main content", "Full text"],
    [
      ...rows,
      ["europe, by snippets", snippets.length, ...pooledF1s.map(fixed)],
      meanRow(`Pages of under ${SHORT_PAGE} words`, short),
      meanRow(
        `Articles of under ${SHORT_PAGE} words`,
        short.filter(({ page }) => page.type === "article"),
      ),
    ],
  );
}

function manualRow(name: string, some: Outcome[]): (string | number)[] {
  const [main, full] = [pooled(some.map(({ main }) => main)), pooled(some.map(({ full }) => full))];
  const losing = some.filter(({ main }) => main.shared < 0.9 * main.expected).length;
  const othersKept = (main.actual - main.shared) / Math.max(1, full.actual - full.shared);
  return [name, some.length, fixed(main.shared / main.expected), percent(losing / some.length), percent(othersKept)];
}

function printManuals(outcomes: Outcome[]): void {
  const manuals = outcomes.filter(({ page }) => page.set === "manuals");
  const rows = MANUALS.map(({ name, generator }) =>
    manualRow(
      `${generator}: ${name}`,
      manuals.filter(({ page }) => page.type === name),
    ),
  );
  printTable(
    ["Manual", "Pages", "Content kept", "Pages that lose a tenth", "Other words kept"],
    [...rows, manualRow("All", manuals)],
  );
}

export function printScores(outcomes: Outcome[]): void {
  printSets(outcomes);
  printManuals(outcomes);
}

export function printWorst(outcomes: Outcome[], count: number): void {
  for (const { page, main } of outcomes.toSorted((one, other) => f1(one.main) - f1(other.main)).slice(0, count)) {
    console.log(`${fixed(f1(main))} ${page.set}/${page.id} ${page.type}`);
  }
}
