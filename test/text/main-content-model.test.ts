import { createRequire } from "node:module";
import { expect, test } from "vitest";
import { PageExtractor } from "../../dist/src/extractor/page-extractor.js";
import { chooserFor } from "../../src/core/main-content/model-chooser.js";
import { Output } from "../../src/core/main-content/postprocess.js";
import { Forest, Model } from "../../src/core/main-content/trees.js";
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
  const { features, forests } = require.cache[MODEL].exports;
  const [detector, ...passes] = forests.map(
    ({ splits, leaves }) => new Forest(Buffer.from(splits, "base64"), new Int8Array(Buffer.from(leaves, "base64"))),
  );
  chooser.choose(new Model(detector, passes), Output.Plain);
  expect(features).toBe(chooser.table.columns);
});
