/** Fits all the passes of the model to some examples. */

import { FeatureTable } from "../../dist/src/text/main-content/feature-table.js";
import type { Forest } from "../../dist/src/text/main-content/forest.js";
import { growForest, type Schedule } from "./boosting.js";
import { DISGUISES, UNDISGUISED } from "./disguises.js";
import { chooser, type Example, exampleOf, restore } from "./examples.js";
import type { LabelledPage } from "./labelled-pages.js";

/** The number of trees is held down by the speed that the product must keep. */
const PASSES: Schedule[] = JSON.parse(process.env.PASSES ?? "0") || [
  { trees: 60, rate: 0.25 },
  { trees: 100, rate: 0.12 },
];
const DISGUISED_IMPORTANCE = 0.5;

/** Each page as it is, and in one disguise. */
export function examplesOf(pages: LabelledPage[]): Example[] {
  return pages.flatMap((page, index) => [
    exampleOf(page, UNDISGUISED, 1),
    exampleOf(page, DISGUISES[index % DISGUISES.length], DISGUISED_IMPORTANCE),
  ]);
}

function halfOf(example: Example): number {
  return example.siteHash >>> 31;
}

/**
 * A pass must learn how the passes before it behave on sites that they have not seen. So each half of the sites gets
 * its features from stand-ins that were fitted to the other half.
 */
export function fitModel(examples: Example[]): Forest[] {
  const standIns: Forest[][] = [[], []];
  const rows = examples.reduce((sum, { labels }) => sum + labels.length, 0);
  const table = new FeatureTable();
  const labels = new Float32Array(rows);
  const weightsOf = (isWanted: (example: Example) => boolean): Float32Array =>
    Float32Array.from(examples.flatMap((example) => [...example.weights].map((weight) => weight * +isWanted(example))));

  return PASSES.map((schedule, pass) => {
    table.begin(rows);
    let row = 0;
    for (const example of examples) {
      if (example.labels.length === 0) continue;
      restore(example);
      chooser.passes = standIns[1 - halfOf(example)];
      chooser.addFeatures(pass);
      appendRows(table, row, chooser.table);
      labels.set(example.labels, row);
      row += example.labels.length;
    }
    for (const half of pass < PASSES.length - 1 ? [0, 1] : []) {
      standIns[half].push(
        growForest(
          table,
          labels,
          weightsOf((example) => halfOf(example) === half),
          schedule,
        ),
      );
    }
    return growForest(
      table,
      labels,
      weightsOf(() => true),
      schedule,
    );
  });
}

function appendRows(table: FeatureTable, row: number, page: FeatureTable): void {
  table.columns = page.columns;
  for (let feature = 0; feature < page.columns; feature++) {
    const start = feature * page.stride;
    table.bytes.set(page.bytes.subarray(start, start + page.rows), feature * table.stride + row);
  }
}
