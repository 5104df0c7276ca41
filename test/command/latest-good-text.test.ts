/** The output folder holds each source's latest good text, whatever an operator does from night to night. */

import { cpSync, renameSync, truncateSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { zipOf, zstd } from "../archive-builders.js";
import { InProcessProject } from "./in-process-project.js";
import { FORMATS, fileIdentities, recordsIn, textsIn } from "./outputs.js";
import { manyPages, POOL } from "./project.js";

const SITE = { "c/a/1.html": "one", "c/b/2.html": "two" };
const REFUSAL = { status: 2, stderr: expect.stringMatching(/^corpus-extract: .*--overwrite.*\n$/) };
const zip = (pages) => zipOf(Object.entries(pages));
const changesIn = (project) => project.lines("out/_changes.ndjson").map(({ change, id }) => `${change} ${id}`);

/** A refusal leaves even the last report. */
async function expectRefusal(project, args, out = "out") {
  const snapshot = () => [fileIdentities(project, out), project.has(`${out}/_report.json`) && project.report(out)];
  const before = snapshot();
  expect(await project.run([...args, "--out", out])).toMatchObject(REFUSAL);
  expect(snapshot()).toEqual(before);
}

describe.each(FORMATS)("%s", (format) => {
  const FORMAT = ["--format", format];
  const RESUME = [...FORMAT, "--resume"];

  test("a run over a file, a folder or a list leaves the rest", async () => {
    const project = new InProcessProject({ ...SITE, list: "c/a/1.html" });
    await project.extract(["c", ...RESUME]);
    const before = fileIdentities(project);
    for (const subset of [["c/a/1.html"], ["c/a"], ["--files-from", "list"], ["c", "--limit", "1"]]) {
      await project.extract([...subset, ...RESUME, "--prune"]);
      expect(fileIdentities(project)).toEqual(expect.arrayContaining(before));
    }
    // Text files are named after what the run was given, and the whole folder outdates those names.
    await project.extract(["c", ...RESUME, "--prune"]);
    expect(fileIdentities(project)).toEqual(before);
  });

  test("another spelling is the same source, and only --prune removes", async () => {
    const project = new InProcessProject(SITE);
    await project.extract(["c", ...RESUME]);
    const ids = (await recordsIn(project, format)).map(({ id }) => id);
    project.remove("c/b/2.html");
    project.write({ "c/a/1.html": "uno" });
    await project.extract([project.path("c"), ...RESUME]);
    expect([await textsIn(project, format), project.report().orphans]).toEqual([
      ["two", "uno"],
      { found: 1, pruned: 0 },
    ]);
    await project.extract(["./c/../c/", ...RESUME, "--prune"]);
    expect(await recordsIn(project, format)).toMatchObject([{ id: ids[0], text: "uno" }]);
  });

  test("next month's inputs add to the folder", async () => {
    const project = new InProcessProject({ "jan/a.html": "jan a", "jan/b.html": "jan b", "feb/c.html": "feb" });
    for (const args of [["jan"], ["feb"], ["jan", "--limit", "1"]]) await project.extract([...args, ...FORMAT]);
    expect(await textsIn(project, format)).toEqual(["feb", "jan a", "jan b"]);
  });

  test.each([
    [{ call: "openSync", match: "p100.html", effect: "SIGTERM" }, 143],
    [{ call: "writeSync", skip: 1, effect: "ENOSPC" }, 2],
    [{ call: "renameSync", match: `.${format}`, effect: "EACCES" }, 2],
  ])("a rerun that meets %j loses nothing", async (fault, status) => {
    const names = Object.keys(manyPages(140));
    const project = new InProcessProject(manyPages(140));
    await project.extract(["in", ...FORMAT]);
    project.write(Object.fromEntries(names.map((name) => [name, `new ${name}`])));
    await project.extract(["in", ...FORMAT, ...POOL], { status, faults: [fault] });
    expect((await textsIn(project, format)).map((text) => text.replace("new ", "")).sort()).toEqual(names.sort());
    await project.extract(["in", ...RESUME]);
    expect(await textsIn(project, format)).toEqual(names.map((name) => `new ${name}`));
  });

  test("a neighbour that fails, is gone or has become binary keeps its text", async () => {
    const project = new InProcessProject({ "c/1.html": "1", "c/2.html": "2", "c/3.html": "3", "c/4.html": "4" });
    await project.extract(["c", ...FORMAT]);
    project.write({ "c/1.html": "1 new", "c/2.html": "2 new", "c/4.html": "%PDF-1.7\n" });
    project.remove("c/3.html");
    await project.extract(["c", ...RESUME], {
      status: 1,
      faults: [{ call: "openSync", match: "2.html", effect: "EIO" }],
    });
    expect([await textsIn(project, format), changesIn(project)]).toEqual([
      ["1 new", "2", "3", "4"],
      ["changed c/1.html"],
    ]);
    await project.extract(["c", ...RESUME]);
    expect(await textsIn(project, format)).toEqual(["1 new", "2 new", "3", "4"]);
  });

  test("a page that is cut to no bytes keeps its text, and one that never had any is merely empty", async () => {
    const project = new InProcessProject({ "c/1.html": "1", "c/2.html": "" });
    await project.extract(["c", ...FORMAT]);
    project.write({ "c/1.html": "", "c/2.html": "" });
    expect(await project.extract(["c", ...RESUME], { status: 1 })).toMatchObject({ failed: 1, empty: 1 });
    expect((await recordsIn(project, format)).filter(({ text }) => text)).toMatchObject([{ text: "1" }]);
  });

  test("an archive loses a document only to a good read", async () => {
    const project = new InProcessProject({ "a.zip": zip({ "x.html": "x", "y.html": "y", "z.html": "z" }) });
    await project.extract(["a.zip", ...FORMAT]);
    const next = zip({ "w.html": "w", "x.html": "%PDF-1.7\n", "y.html": "y new" });
    for (const broken of ["", next.subarray(0, 50)]) {
      project.write({ "a.zip": broken });
      await project.extract(["a.zip", ...FORMAT, "--prune"], { status: 1 });
      expect(await textsIn(project, format)).toEqual(expect.arrayContaining([..."xyz"]));
    }
    project.write({ "a.zip": next });
    await project.extract(["a.zip", ...RESUME]);
    expect(await textsIn(project, format)).toEqual(["w", "x", "y new"]);
    expect(changesIn(project)).toEqual(expect.arrayContaining(["changed a.zip#y.html", "removed a.zip#z.html"]));
    expect(project.report().changes).toMatchObject({ changed: 1, removed: 1 });
  });

  test.each([
    ["copied", (from, to) => cpSync(from, to, { recursive: true })],
    ["moved", renameSync],
  ])("inputs and outputs that are %s together stay together", async (_name, transfer) => {
    const project = new InProcessProject({
      "old/c/1.html": "1",
      "old/c/2.html": "2",
      "old/c/3.html": "3",
      "old/c/a.zip": zip({ "x.html": "x" }),
    });
    const args = ["--include", "*", ...RESUME, "--prune"];
    await project.extract(["old/c", ...args], { out: "old/out" });
    transfer(project.path("old"), project.path("new"));
    for (const name of ["new/c/2.html", "new/c/a.zip"]) project.remove(name);
    project.write({ "new/c/1.html": "1 new" });
    await project.extract(["new/c", ...args], { out: "new/out" });
    expect(await textsIn(project, format, "new/out")).toEqual(["1 new", "3"]);
    expect(project.report("new/out").orphans).toEqual({ found: 2, pruned: 2 });
  });

  test("an output folder that moves alone keeps its sources", async () => {
    const project = new InProcessProject({ ...SITE, "far/away/.keep": "" });
    await project.extract(["c", ...FORMAT]);
    renameSync(project.path("out"), project.path("far/away/out"));
    expect(await project.extract(["c", ...RESUME], { out: "far/away/out" })).toMatchObject({ unchanged: 2 });
  });

  test("what would not change is not touched, and the changes are listed and counted", async () => {
    const project = new InProcessProject(SITE);
    await project.extract(["c", ...FORMAT]);
    const before = fileIdentities(project);
    project.write({ "c/a/1.html": "<!-- today -->one" });
    for (const flags of [RESUME, FORMAT]) {
      await project.extract(["c", ...flags]);
      expect([fileIdentities(project), project.read("out/_changes.ndjson")]).toEqual([before, ""]);
    }
    project.write({ "c/a/1.html": "uno", "c/a/3.html": "three" });
    project.remove("c/b/2.html");
    const { stderr } = await project.run(["c", ...RESUME, "--prune", "--out", "out"]);
    expect(changesIn(project).sort()).toEqual(["added c/a/3.html", "changed c/a/1.html", "removed c/b/2.html"]);
    expect(stderr).toContain("1 added, 1 changed, 1 removed");
    for (const { change, output } of project.lines("out/_changes.ndjson")) {
      if (change !== "removed") expect(project.has(`out/${output}`)).toBe(true);
    }
  });

  test("another source's output is refused, unless it has the very bytes or --overwrite is given", async () => {
    const project = new InProcessProject({
      "one/site/index.html": "first",
      "two/site/index.html": "second",
      "two/site/b.html": "b",
    });
    const night = (folder, ...flags) => project.run(["site", "--out", "../out", ...FORMAT, ...flags], { cwd: folder });
    await night("one");
    const before = fileIdentities(project);
    expect([await night("two"), fileIdentities(project)]).toMatchObject([REFUSAL, before]);
    project.write({ "three/site/index.html": "first" });
    expect([await night("three"), fileIdentities(project)]).toMatchObject([{ status: 0 }, before]);
    await night("two", "--overwrite");
    expect(await textsIn(project, format)).toEqual(["b", "second"]);
  });

  test("without its state, a folder is adopted where its bytes are right, and refused where not", async () => {
    const project = new InProcessProject(SITE);
    await project.extract(["c", ...FORMAT]);
    const before = fileIdentities(project);
    project.remove("out/.corpus-extract");
    await project.extract(["c", ...FORMAT]);
    expect(fileIdentities(project)).toEqual(before);
    project.remove("out/.corpus-extract");
    project.write({ "c/a/1.html": "uno" });
    await expectRefusal(project, ["c", ...FORMAT]);
    await project.extract(["c", ...FORMAT, "--overwrite"]);
    expect(await textsIn(project, format)).toEqual(["two", "uno"]);
  });

  test("a second stream is refused, and one that ends early removes nothing", async () => {
    const lines = (...texts) =>
      texts.map((html) => `${JSON.stringify({ html, padding: "x".repeat(1 << 17) })}\n`).join("");
    const project = new InProcessProject();
    for (const input of [lines("a", "b"), lines("a")]) await project.extract(["-", ...FORMAT], { input });
    expect(await project.run(["-", "--out", "out", ...FORMAT], { input: lines("c") })).toMatchObject(REFUSAL);
    expect(await textsIn(project, format)).toEqual(["a", "b"]);
    await project.extract([...FORMAT, "--overwrite"], { input: lines("c") });
    expect(await textsIn(project, format)).toEqual(["c"]);
  });
});

describe("text files", () => {
  test("the user's own file is refused before anything is written", async () => {
    const project = new InProcessProject({ "site/a.html": "a", "site/README.html": "page", "docs/README.md": "mine" });
    await expectRefusal(project, ["site", "--markdown"], "docs");
    expect(project.has("docs/.corpus-extract")).toBe(false);
    await project.extract(["site", "--markdown", "--overwrite"], { out: "docs" });
    expect(project.tree("docs")).toEqual({ "README.md": "page\n", "a.md": "a\n" });
  });

  test("an output that someone has edited is refused, and one that a power cut left short is mended", async () => {
    const project = new InProcessProject(SITE);
    await project.extract(["c"]);
    truncateSync(project.path("out/a/1.txt"), 2);
    await project.extract(["c", "--resume"]);
    project.write({ "out/b/2.txt": "TWO\n" });
    await expectRefusal(project, ["c", "--resume"]);
    expect(project.tree()).toEqual({ "a/1.txt": "one\n", "b/2.txt": "TWO\n" });
  });

  test("the user's file in an archive's folder fails that document alone", async () => {
    const project = new InProcessProject({ "a.zip": zip({ "x.html": "x" }) });
    await project.extract(["a.zip"]);
    project.write({ "a.zip": zip({ "x.html": "x new", "y.html": "y" }), "out/a.zip/y.txt": "mine" });
    await project.extract(["a.zip"], { status: 1 });
    expect(project.tree()).toEqual({ "a.zip/x.txt": "x new\n", "a.zip/y.txt": "mine" });
    expect(project.errors()[0].message).toContain("--overwrite");
  });

  test("Markdown and text of an archive stand side by side", async () => {
    const project = new InProcessProject({ "a.zip": zip({ "x.html": "<h1>x" }) });
    for (const flags of [[], ["--markdown"]]) await project.extract(["a.zip", ...flags]);
    expect(project.tree()).toEqual({ "a.zip/x.md": "# x\n", "a.zip/x.txt": "x\n" });
  });
});

describe("parts", () => {
  const JSONL = ["--format", "jsonl"];

  test.each([
    ["parquet", ["jan", "--format", "parquet"]],
    ["jsonl", ["jan", ...JSONL, "--compress", "gzip"]],
    ["jsonl", ["jan", ...JSONL, "--markdown"]],
  ])("of another kind are refused, and replaced with --overwrite: %s %j", async (format, args) => {
    const project = new InProcessProject({ "jan/a.html": "a", "feb/b.html": "b", "out/part-mine.csv": "" });
    for (const month of ["jan", "feb"]) await project.extract([month, ...JSONL]);
    await expectRefusal(project, args);
    await project.extract([...args, "--overwrite"]);
    expect([await textsIn(project, format), Object.keys(project.tree()).length]).toEqual([["a"], 2]);
  });

  test("take inputs that each have their own address, encoding or field", async () => {
    const project = new InProcessProject({
      "a/1.html": "a",
      "b/1.html": Buffer.from([0xe1]),
      "c.jsonl": '{"body":"c"}',
    });
    await project.extract(["a", ...JSONL, "--url", "https://a.test/"]);
    await project.extract(["b", ...JSONL, "--url", "https://b.test/", "--encoding", "koi8-r"]);
    await project.extract(["c.jsonl", ...JSONL, "--html-field", "body"]);
    expect(await textsIn(project, "jsonl")).toEqual(["a", "c", "\u0410"]);
    await project.extract(["b", ...JSONL, "--encoding", "latin1", "--resume"]);
    expect(await textsIn(project, "jsonl")).toEqual(["a", "c", "á"]);
  });

  test("a damaged line costs no other, and is a failure until its source is given again", async () => {
    const project = new InProcessProject({ "c/1.html": "1", "c/2.html": "2", "c/3.html": "3" });
    await project.extract(["c", ...JSONL]);
    const [[name, content]] = Object.entries(project.tree());
    project.write({ [`out/${name}`]: content.replace('{"id":"c/2.html"', "\0\0") });
    await project.extract(["c/1.html", ...JSONL, "--resume"], { status: 1 });
    expect([await textsIn(project, "jsonl"), project.errors()[0].reason]).toEqual([["1", "3"], "damaged-output"]);
    await project.extract(["c", ...JSONL, "--resume"]);
    expect(await textsIn(project, "jsonl")).toEqual(["1", "2", "3"]);
  });

  test.each([
    ["jsonl", "gzip"],
    ["jsonl", "zstd"],
    ["parquet", "zstd"],
  ])("in %s with %s carry a record over with all its fields", async (format, compress) => {
    const line = '{"id": 12345678901234567890, "html": "<title>T</title>é\u2028", "url": "https://a.test/"}\n';
    const project = new InProcessProject({ "c/a#b.jsonl": line, "c/b.html": "b" });
    const args = ["--format", format, "--compress", compress];
    await project.extract(["c", "--include", "*", ...args]);
    const [kept] = await recordsIn(project, format);
    project.write({ "c/b.html": "b new" });
    await project.extract(["c/b.html", ...args]);
    expect(await recordsIn(project, format)).toEqual([expect.objectContaining({ text: "b new" }), kept]);
  });
});

test.each([
  ["@toondepauw/node-zstd", ["--format", "jsonl", "--compress", "zstd"]],
  ["@toondepauw/node-zstd", ["--format", "parquet", "--compress", "zstd", ...POOL]],
  ["snappy", ["--format", "parquet"]],
  ["@toondepauw/node-zstd", ["a.html.zst"]],
  ["jschardet", []],
])("a missing %s stops the run, and no document is blamed: %j", async (name, args) => {
  const latin = Buffer.from("<p>Le café était déjà fermé, à côté de la forêt.", "latin1");
  const project = new InProcessProject({ "in/a.html": latin, "a.html.zst": zstd("a") });
  const { status, stderr } = await project.run(["in", "--out", "out", "--quiet", ...args], {
    faults: [{ missing: name }],
  });
  expect([status, stderr]).toEqual([2, expect.stringMatching(/^corpus-extract: The installation is incomplete.*\n$/)]);
  expect(project.report()).toMatchObject({ status: "aborted", documents: { failed: 0 } });
});
