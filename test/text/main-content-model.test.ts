import { createRequire } from "node:module";
import { expect, test } from "vitest";
import { Extractor } from "../../src/text/extractor.js";
import { currentLayout, STORIES } from "./news-pages.js";

const require = createRequire(import.meta.url);
const MODEL = require.resolve("../../src/text/main-content/model.json");
const page = Buffer.from(currentLayout(STORIES.English));

test("the model is read only when it is asked for, and was trained on the features that there are", () => {
  new Extractor({ markdown: true }).extract(page);
  expect(require.cache[MODEL]).toBeUndefined();
  const extractor = new Extractor({ mainContent: true });
  extractor.extract(page);
  expect(require.cache[MODEL].exports.features).toBe(extractor.mainContent.chooser.table.columns);
});
