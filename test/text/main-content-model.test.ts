import { execFileSync } from "node:child_process";
import { createRequire } from "node:module";
import { expect, test } from "vitest";
import { chooserFor } from "../../src/core/main-content/model-chooser.js";
import { OutputFormat } from "../../src/core/main-content/postprocess.js";
import { Forest, Model } from "../../src/core/main-content/trees.js";
import { coreAfter } from "./feeding.js";
import { currentLayout, STORIES } from "./news-pages.js";

const require = createRequire(import.meta.url);
const MODEL = require.resolve("../../dist/src/extractor/main-content-model.json");
const EXTRACTOR = new URL("../../dist/src/extractor/page-extractor.js", import.meta.url);
const page = Buffer.from(currentLayout(STORIES.English));

test("the model is read only when it is asked for", () => {
  // Other test files share this process, and may have read it.
  const script = `const { PageExtractor } = await import(process.argv[1]);
    const { cache } = (await import("node:module")).createRequire(process.argv[1]);
    for (const options of [{ markdown: true }, { mainContent: true }]) {
      new PageExtractor(options).extract(Buffer.from("<p>Text"));
      console.log(String(process.argv[2] in cache));
    }`;
  const output = execFileSync(process.execPath, ["--input-type=module", "-e", script, EXTRACTOR.href, MODEL]);
  expect(output.toString()).toBe("false\ntrue\n");
});

test("the model was trained on the features that there are", () => {
  const { outline } = coreAfter(page, { mainContent: true }).mainContent.outliner;
  const chooser = chooserFor(outline);
  const { features, forests } = require(MODEL);
  const [detector, ...passes] = forests.map(
    ({ splits, leaves }) => new Forest(Buffer.from(splits, "base64"), new Int8Array(Buffer.from(leaves, "base64"))),
  );
  chooser.choose(new Model(detector, passes), OutputFormat.Plain);
  expect(features).toBe(chooser.table.columns);
});
