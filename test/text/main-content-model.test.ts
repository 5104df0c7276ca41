import { createRequire } from "node:module";
import { expect, test } from "vitest";
import { PageExtractor } from "../../dist/src/extractor/page-extractor.js";
import { chooserFor } from "../../src/core/main-content/model-chooser.js";
import { Forest } from "../../src/core/main-content/trees.js";
import { coreAfter } from "./feeding.js";
import { currentLayout, STORIES } from "./news-pages.js";

const require = createRequire(import.meta.url);
const MODEL = require.resolve("../../dist/src/extractor/main-content-model.json");
const page = Buffer.from(currentLayout(STORIES.English));

test("the model is read only when it is asked for, and was trained on the features that there are", () => {
  new PageExtractor({ markdown: true }).extract(page);
  expect(require.cache[MODEL]).toBeUndefined();
  const { outline } = coreAfter(page, { mainContent: true }).mainContent.outliner;
  const chooser = chooserFor(outline);
  const { features, passes } = require.cache[MODEL].exports;
  const forests = passes.map(
    ({ splits, leaves }) => new Forest(Buffer.from(splits, "base64"), new Int8Array(Buffer.from(leaves, "base64"))),
  );
  chooser.choose(forests, false);
  expect(features).toBe(chooser.table.columns);
});
