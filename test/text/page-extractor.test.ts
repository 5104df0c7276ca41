import { expect, test } from "vitest";
import { tagOf } from "../../src/html/tag-names.js";
import { loadExtractor } from "../../src/text/page-extractor.js";

const textBy = (extractor, html) => extractor.extract(Buffer.from(html)).toString();

test("each writer is loaded when it is asked for", async () => {
  expect(textBy(await loadExtractor({}), "<h1>a")).toBe("a");
  expect(textBy(await loadExtractor({ markdown: true }), "<h1>a")).toBe("# a");
  expect((await loadExtractor({ mainContent: true })).mainContent).toBeDefined();
});

test("a name that a later module fixes still matches an earlier selector", async () => {
  const extractor = await loadExtractor({ drop: "late-name" });
  tagOf("late-name");
  expect(textBy(extractor, "a<LATE-NAME>b</LATE-NAME>c")).toBe("ac");
});
