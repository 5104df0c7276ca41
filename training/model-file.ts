/** Writes a model into the source. */

import { writeFileSync } from "node:fs";
import type { Model } from "../dist/src/core/main-content/trees.js";
import { chooserOf, type Example } from "./examples.js";

const FILE = new URL("../src/extractor/main-content-model.json", import.meta.url);
const CREDIT =
  "Trained on WCXB by Murrough Foley (CC BY 4.0), the benchmark of magic-html (Apache 2.0), the test pages of Fundus " +
  "(MIT), the evaluation set of Trafilatura by Adrien Barbaresi (Apache 2.0), the pages of htmlparser-benchmark by " +
  "Andreas Madsen (MIT), and manuals from Debian";

const base64 = (array: Uint8Array | Int8Array): string => Buffer.from(array.buffer).toString("base64");

/** Any example serves to count the features, by which a test knows a stale model. */
export function writeModel({ manualDetector, passes }: Model, example: Example): void {
  const chooser = chooserOf(example);
  chooser.addFeatures(passes, passes.length - 1);
  const forests = [manualDetector, ...passes].map(({ splits, leaves }) => ({
    splits: base64(splits),
    leaves: base64(leaves),
  }));
  writeFileSync(FILE, `${JSON.stringify({ credit: CREDIT, features: chooser.table.columns, forests }, null, 2)}\n`);
}
