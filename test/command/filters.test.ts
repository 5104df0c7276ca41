/** `--min-chars`, `--language`, `--quality` and `--minhash`, through the command and the library. */

import { expect, test } from "vitest";
import { extractCorpus, extractDocument, htmlToText, readDocuments } from "../../dist/src/index.js";
import { concat, response } from "../archive-builders.js";
import { readRecords } from "../duckdb.js";
import { paragraphs, prose } from "../near-copies.js";
import { InProcessProject } from "./in-process-project.js";
import { POOL } from "./project.js";

const GERMAN = `Der Hafen wurde heute Morgen wieder geöffnet, nachdem die Fischer drei Wochen lang warten mussten.
Die ersten Boote fuhren schon um sechs Uhr hinaus und kamen am Mittag mit vollen Netzen zurück.
Auf dem Markt fielen daraufhin die Preise, worüber sich vor allem die Wirte der Altstadt freuten.
Der Bürgermeister dankte den Arbeitern, die ihre schwierige Aufgabe früher als geplant beendet hatten.
Im nächsten Frühjahr soll außerdem der alte Leuchtturm an der Einfahrt einen neuen Anstrich bekommen.`;

const PAGES = {
  good: paragraphs(prose(1)),
  german: paragraphs(GERMAN),
  tiny: "<p>Hello",
  code: paragraphs(`${prose(2)}\nThe style is set with { and ended later.`),
  echo: paragraphs(`${prose(3)}\n${prose(3)}`),
  brief: paragraphs(prose(4, 1)),
};
const FILTERS = ["--min-chars", "20", "--language", "en", "--quality", "all"];
const REASONS = {
  german: "language",
  tiny: "min-chars",
  code: "c4:curly_bracket",
  echo: "repetition:dup_line_frac",
  brief: "gopher:gopher_short_doc",
};
const files = () => Object.fromEntries(Object.entries(PAGES).map(([name, html]) => [`in/${name}.html`, html]));

test.each([[[]], [POOL]])("each dropped document is counted by rule and named, and is no failure %s", async (pool) => {
  const project = new InProcessProject(files());
  const { status, stderr } = await project.run(["in", "--out", "out", ...FILTERS, ...pool]);
  expect(status).toBe(0);
  expect(project.tree()).toEqual({ "good.txt": `${prose(1)}\n` });
  expect(project.report().documents).toMatchObject({ found: 6, written: 1, filtered: 5, failed: 0 });
  expect(project.report().filteredByRule).toEqual(Object.fromEntries(Object.values(REASONS).map((rule) => [rule, 1])));
  const logged = project.lines("out/_filtered.ndjson").map(({ id, reason }) => [id.slice(3, -5), reason]);
  expect(Object.fromEntries(logged)).toEqual(REASONS);
  for (const rule of Object.values(REASONS)) expect(stderr).toContain(`1 ${rule}`);
});

test.each(["txt", "parquet"])("--resume does not redo a filtered document in %s, until it changes", async (format) => {
  const project = new InProcessProject({
    ...files(),
    "in/all.warc": concat(Object.values(PAGES).map((html) => response(html))),
  });
  const run = (...filters) => project.extract(["in", "--format", format, "--resume", ...filters]);
  expect(await run(...FILTERS)).toMatchObject({ written: 2, filtered: 10 });
  const respelled = ["--quality", "c4,fineweb", "--quality", "Gopher,repetition", "--language", "EN", "--min-chars=20"];
  expect(await run(...respelled)).toMatchObject({ written: 0, filtered: 0, unchanged: 12 });
  project.write({ "in/good.html": PAGES.tiny, "in/tiny.html": paragraphs(prose(9)) });
  expect(await run(...FILTERS)).toMatchObject({ failed: 0 });
  expect(project.report().changes).toMatchObject({ added: 1, removed: 1 });
});

test("only the named groups apply, and English rules only to English", () => {
  const verdict = (html, options) => extractDocument(html, { metadata: false, ...options }).filtered;
  expect(verdict(PAGES.code, { quality: ["repetition", "gopher", "fineweb"] })).toBeUndefined();
  expect(verdict(PAGES.code, { quality: "c4" })).toBe("c4:curly_bracket");
  for (const options of [{}, { metadata: true }, { language: "de,fr" }]) {
    expect(verdict(PAGES.german, { quality: "all", ...options })).toBeUndefined();
  }
  const withoutStopWords = paragraphs(prose(1, 8).replace(/\b(the|to|of|and|that|with)\b/g, "our"));
  expect(verdict(withoutStopWords, { quality: "gopher" })).toBe("gopher:gopher_enough_stop_words");
  expect([4, 5].map((minChars) => verdict("<p>é😀字a", { minChars }))).toEqual([undefined, "min-chars"]);
});

test("with Markdown, filters and keys go by the plain text, which they never change", async () => {
  const marked = PAGES.good.replace(/ (the|our) /g, ' <a href="https://example.com/{$1}/1/2/3"><b>$1</b></a> ');
  const options = { markdown: true, links: true };
  const record = extractDocument(marked, { ...options, quality: "all", minhash: true });
  expect(record.text).toBe(htmlToText(marked, options));
  expect(record.filtered).toBeUndefined();
  expect(record.minhash).toEqual(extractDocument(PAGES.good, { minhash: true }).minhash);

  const project = new InProcessProject();
  const fromPipe = (input, ...flags) => project.run(["--markdown", "--links", ...flags], { input });
  const padded = `${marked}<!--${" ".repeat(200_000)}-->`;
  expect(await fromPipe(padded, ...FILTERS)).toMatchObject({ status: 0, stdout: `${record.text}\n`, stderr: "" });
  expect(await fromPipe("<h1><b>abc</b></h1>", "--min-chars", "4")).toEqual({
    status: 0,
    stdout: "",
    stderr: "corpus-extract: standard input: filtered: min-chars\n",
  });
});

test.each(["jsonl", "parquet"])("extractCorpus filters too, and %s holds the keys as a list", async (format) => {
  const project = new InProcessProject(files());
  const options = { format, language: ["de", "en"], quality: "all", minhash: true };
  const report = await extractCorpus({ inputs: project.path("in"), out: project.path("out"), ...options });
  expect(report.documents).toMatchObject({ written: 2, filtered: 4 });
  const records = await readRecords(project.path(`out/part-*.${format}`));
  const expected = [PAGES.german, PAGES.good].map((html) => extractDocument(html, { minhash: true }).minhash);
  expect(records.map(({ minhash }) => minhash)).toEqual(expected);
});

test("with no output folder, standard error or a hook names each dropped document", async () => {
  const project = new InProcessProject(files());
  const { stdout, stderr } = await project.run(["in", "--format", "jsonl", ...FILTERS]);
  expect(JSON.parse(stdout).id).toBe("in/good.html");
  for (const [name, rule] of Object.entries(REASONS)) expect(stderr).toContain(`in/${name}.html: filtered: ${rule}\n`);

  const [kept, dropped] = [[], []];
  const archive = concat([PAGES.good, PAGES.tiny].map((html) => response(html)));
  project.write({ "all.warc": archive });
  const options = { inputs: project.path("all.warc"), minChars: 20, onFiltered: ({ reason }) => dropped.push(reason) };
  for await (const { text } of readDocuments(options)) kept.push(text);
  expect([kept, dropped]).toEqual([[prose(1)], ["min-chars"]]);
});

test("a bad value is refused before anything is written", async () => {
  const project = new InProcessProject(files());
  const refusals = {
    "--language=english": "--language must be two-letter language codes",
    "--language=en,xx": 'The language "xx" cannot be detected. These can: af',
    "--quality=c5": "--quality must be all, or a list of repetition, gopher, c4, fineweb",
    "--min-chars=-1": "--min-chars must be a whole number from 0 up",
  };
  for (const [flag, message] of Object.entries(refusals)) {
    expect(await project.run(["in", "--out", "out", flag])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(message),
    });
  }
  expect(project.has("out")).toBe(false);
  expect(() => htmlToText("<p>a", { quality: "all" })).toThrow("Unknown option quality");
});
