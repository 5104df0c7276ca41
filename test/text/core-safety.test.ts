/** What pages that share one instance of the core can and cannot do to each other. */

import { execFileSync } from "node:child_process";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { CoreInstance } from "../../dist/src/extractor/core-instance.js";
import { LimitError } from "../../dist/src/extractor/limit-error.js";
import { PageExtractor } from "../../dist/src/extractor/page-extractor.js";
import { COMMAND, manyPages, Project } from "../command/project.js";
import { TARGETS } from "./feeding.js";
import { MODES, POISONS, poisonInput } from "./poison.js";
import { tagSoup } from "./tag-soup.js";

const ROOT = join(import.meta.dirname, "../..");
const textBy = (extractor, html) => extractor.extract(Buffer.from(html)).toString();

describe.each(TARGETS)("on %s", (target) => {
  const extractorWith = (options = {}) => new PageExtractor(options, { target });

  test("a trap fails its own page, an open page goes on, and the next has a fresh instance", () => {
    const [open, failing] = [extractorWith(), extractorWith()];
    open.begin();
    const start = open.write(Buffer.from("<p>one <b")).toString();
    const before = CoreInstance.current(target);
    failing.begin();
    failing.page.extractor = 0x7ffffff0;
    expect(() => failing.write(Buffer.from("<p>lost"))).toThrow(/^The extractor failed on this page: /);
    expect(textBy(failing, "<p>next")).toBe("next");
    expect(CoreInstance.current(target)).not.toBe(before);
    expect(start + open.write(Buffer.from(">two")) + open.end()).toBe("one two");
  });

  test("the text that one extractor gave outlasts the growth of another", () => {
    const text = extractorWith().extract(Buffer.from("<p>kept"));
    textBy(extractorWith(), `<a title="${"x".repeat(5e6)}">`);
    expect(text.toString()).toBe("kept");
  });

  test("a page that is given up leaves nothing in the next", () => {
    for (const options of MODES) {
      const extractor = extractorWith({ ...options, drop: "i" });
      extractor.begin();
      extractor.write(
        Buffer.from("<title>secret</title><table><tr><td>secret<pre><i class=ln>1</i><math>secret<a b='"),
      );
      expect(textBy(extractor, "plain")).toBe("plain");
      expect(extractor.facts()).toMatchObject({ title: undefined, drops: { matches: Uint8Array.of(0) } });
    }
  });

  test("the bytes that an earlier page left after the end of this one decide nothing", () => {
    const extractors = MODES.map(extractorWith);
    fc.assert(
      fc.property(tagSoup, fc.nat(), fc.constantFrom(...extractors), (html, cut, extractor) => {
        const page = Buffer.from(html.slice(0, html.length - (cut % 8)));
        const texts = POISONS.map((poison) => {
          poisonInput(target, page.length, poison);
          return extractor.extract(page).toString();
        });
        expect(new Set(texts).size).toBe(1);
      }),
      { seed: 1, numRuns: 300 },
    );
  });

  test("an instance that a huge page or many names have grown is replaced", () => {
    const names = Array.from({ length: 5000 }, (_, number) => `<n${number}></n${number}>`).join("");
    for (const html of [`<a title="${"x".repeat(30e6)}">text`, `${names}text`]) {
      const before = CoreInstance.current(target);
      expect(textBy(extractorWith(), html)).toBe("text");
      expect(CoreInstance.current(target)).not.toBe(before);
    }
  });
});

test("limits have their names, and the next page is whole", () => {
  const extractor = new PageExtractor();
  for (const [html, message] of [
    ["<i>".repeat(4_200_000), "more than 4000000 elements open at once"],
    [`<table>${"<tr><td colspan=1000>a<td>c".repeat(1e6)}`, "more than 64 MiB of text, and more than 4 times its HTML"],
  ]) {
    expect(() => textBy(extractor, html)).toThrow(new LimitError(message));
    expect(textBy(extractor, "<p>a<p>b")).toBe("a\nb");
  }
});

test("memory is flat from page to page", { timeout: 30_000 }, () => {
  const page = Buffer.from("<table><tr><td><pre><i class=ln>1</i>x</pre></table><math><mi>x</math><a href=/a>b</a>");
  const extractors = MODES.map((options) => new PageExtractor(options));
  const sizeAfter = (pages) => {
    for (let count = 0; count < pages; count++) extractors[count % extractors.length].extract(page);
    return [CoreInstance.current("webassembly"), CoreInstance.current("webassembly").bytes.length];
  };
  const [instance, size] = sizeAfter(20_000);
  const [laterInstance, laterSize] = sizeAfter(60_000);
  expect(laterInstance === instance).toBe(true);
  expect(laterSize).toBe(size);
});

test("the memory of a huge page is given back at the next", { timeout: 30_000 }, () => {
  const script = `
    import { setTimeout } from "node:timers/promises";
    import { htmlToText } from "./dist/src/index.js";
    const page = Buffer.alloc(150e6, "x").fill('<a b="', 0, 6);
    const before = process.memoryUsage.rss();
    htmlToText(page);
    const peak = process.memoryUsage.rss() - before;
    htmlToText("next");
    // V8 unmaps on another thread.
    for (let tries = 0; tries < 100 && process.memoryUsage.rss() - before > 50e6; tries++) await setTimeout(20);
    console.log(JSON.stringify([peak, process.memoryUsage.rss() - before, page.length]));`;
  const [peak, after] = JSON.parse(
    execFileSync(process.execPath, ["--input-type=module", "-e", script], { cwd: ROOT }),
  );
  expect(peak).toBeGreaterThan(150e6);
  expect(after).toBeLessThan(50e6);
});

test.runIf(process.platform === "linux")("eight workers fit in 8 GB of address space", { timeout: 30_000 }, () => {
  const project = new Project(manyPages(4100));
  const script = 'ulimit -v 8000000; exec "$0" "$1" in --out out --format jsonl --workers 8 --quiet';
  execFileSync("bash", ["-c", script, process.execPath, COMMAND], { cwd: project.path("") });
  expect(project.report()).toMatchObject({ documents: { written: 4100 }, workers: { length: 8 } });
});

test("two thousand open pages share one instance, and keep their own text", () => {
  const extractors = Array.from({ length: 2000 }, () => new PageExtractor());
  const texts = extractors.map((extractor, number) => {
    extractor.begin();
    return extractor.write(Buffer.from(`<p>page ${number} <a hr`)).toString();
  });
  expect(new Set(extractors.map(({ page }) => page.core)).size).toBeLessThanOrEqual(2);
  for (const [number, extractor] of extractors.entries()) {
    expect(texts[number] + extractor.write(Buffer.from("ef=x>ends")) + extractor.end()).toBe(`page ${number} ends`);
  }
});

test.runIf(process.platform === "linux")(
  "the command works with 8 GB of address space, and without WebAssembly",
  () => {
    for (const start of ['ulimit -v 8000000; exec "$0"', 'exec "$0" --jitless']) {
      const script = `${start} dist/command.cjs --main-content --markdown`;
      const options = { cwd: ROOT, input: "<h1>caf&eacute;", encoding: "utf8", stdio: "pipe" };
      expect(execFileSync("bash", ["-c", script, process.execPath], options)).toBe("# café\n");
    }
  },
);
