/** Inputs as they really come: awkward names, links, overlaps, globs and lists. Each is extracted once or reported. */

import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { OutputNames } from "../../src/sources/listing/output-names.js";
import { zstd } from "../archive-builders.js";
import { InProcessProject } from "./in-process-project.js";
import { page } from "./project.js";

/** Each page's text is its number in the list. */
const projectOf = (...names) =>
  new InProcessProject(Object.fromEntries(names.map((name, number) => [name, page(number)])));
const outputsOf = (project) =>
  Object.fromEntries(Object.entries(project.tree()).map(([name, text]) => [name, Number(text)]));
const onLinux = test.runIf(process.platform === "linux");

describe("names", () => {
  const STEMS = [
    "a b/[x]/{y,z}/(p)",
    "!neg/*/q?",
    "日本語/страница",
    "new\nline/\u2028/a",
    "back\\slash",
    "x.html/y",
    "1e3",
    "-dash",
    "n".repeat(250),
  ];

  test.each(["in", "in/**/*.html", "./in/**"])("of any kind are found by %s", async (input) => {
    const project = projectOf(...STEMS.map((stem) => `in/${stem}.html`));
    await project.extract([input]);
    expect(outputsOf(project)).toEqual(Object.fromEntries(STEMS.map((stem, number) => [`${stem}.txt`, number])));
  });

  test.each(["[x] {a,b}", "1e3"])("of the input folder are no glob or number: %s", async (name) => {
    const project = projectOf(`${name}/a.html`);
    await project.extract([name]);
    expect(outputsOf(project)).toEqual({ "a.txt": 0 });
  });

  onLinux.each(["in", "in/**/*.html"])("that are not UTF-8 keep their bytes: %s", async (input) => {
    const project = projectOf("in/a.html");
    const latin = (name) => Buffer.from(project.path(name), "latin1");
    mkdirSync(latin("in/d\xe9"));
    for (const name of ["\xe8", "\xe9"]) writeFileSync(latin(`in/d\xe9/${name}.html`), page(name));
    expect(await project.extract([input])).toMatchObject({ written: 3 });
    expect(readFileSync(latin("out/d\xe9/\xe8.txt"), "utf8")).toBe("è\n");
    expect(await project.extract([input, "--resume"])).toMatchObject({ unchanged: 3 });
    expect((await project.run([input, "--format", "jsonl"])).stdout).toContain('"id":"in/d\ufffdE9/\ufffdE9.html"');
  });

  onLinux("never share an output", async () => {
    const long = "n".repeat(251);
    const names = [
      "a.html",
      "a.htm",
      "a.htm.html",
      "A.html",
      "a.HTML",
      "x.html",
      "x.txt/y.html",
      `${long}.htm`,
      `${long}.HTM`,
      "_report.json/z.html",
    ];
    const project = projectOf(...names.map((name) => `in/${name}`));
    project.write({ "in/a.html.gz": gzipSync(page(10)) });
    await project.extract(["in"]);
    const outputs = outputsOf(project);
    expect(Object.values(outputs).sort((one, other) => one - other)).toEqual([0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10]);
    expect(outputs).toMatchObject({
      "a.txt": 0,
      "a.htm.txt": 2,
      "A.txt": 3,
      "a.HTML.txt": 4,
      "x.html.txt": 5,
      "x.txt/y.txt": 6,
    });
  });

  test("differ in more than case where the output folder ignores it", () => {
    const names = new OutputNames({ extension: ".txt", mustDiffer: true, ignoresCase: true });
    const renames = names.renames(["A.html", "a.html", "b.html"], ["Docs", "docs"], []);
    expect(Object.fromEntries(renames)).toEqual({
      "a.html": "a.html.txt",
      docs: expect.stringMatching(/^docs~\w{16}$/),
    });
  });

  test("reach the terminal as text", async () => {
    const project = new InProcessProject({ "in/\x1b[2Ja\nb.html.gz": gzipSync("abc").subarray(0, 12) });
    const { stderr } = await project.run(["in", "--out", "out"]);
    expect(stderr).toContain("in/\\u001b[2Ja\\u000ab.html.gz");
    expect(stderr).not.toContain("\x1b");
  });
});

describe("links and special files", () => {
  test.each(["in", "in/**/*.html"])("are each read once or reported: %s", async (input) => {
    const project = projectOf("in/sub/a.html", "elsewhere/b.html", "c.html");
    const links = {
      "in/loop": ".",
      "in/sub/up": "../..",
      "in/alias": "sub",
      "in/more": "../elsewhere",
      "elsewhere/back": "../in",
      "in/c.html": "../c.html",
      "in/broken.html": "nothing",
      "in/self.html": "self.html",
    };
    for (const [name, target] of Object.entries(links)) symlinkSync(target, project.path(name));
    execFileSync("mkfifo", [project.path("in/pipe.html")]);
    await project.extract([input], { status: 1 });
    expect(outputsOf(project)).toEqual({ "sub/a.txt": 0, "more/b.txt": 1, "c.txt": 2 });
    expect(project.report()).toMatchObject({
      failedByReason: { "not-found": 1, "link-loop": 1 },
      skippedByReason: { "special-file": 1 },
      passedOver: { "link to a folder already read": 4 },
    });
  });

  test.each(["in", "in/**/*.html"])("an unreadable folder is a failure: %s", async (input) => {
    const project = projectOf("in/a.html", "in/locked/b.html");
    await project.extract([input], { status: 1, faults: [{ call: "opendirSync", match: "locked", effect: "EACCES" }] });
    expect(outputsOf(project)).toEqual({ "a.txt": 0 });
    expect(project.errors()).toMatchObject([{ path: expect.stringMatching(/in\/locked$/), reason: "unreadable" }]);
  });
});

describe("inputs", () => {
  const FILES = ["a/html/x.html", "a/html/sub/y.html", "b/html/x.html", "a/html/z.php", "a/html/drafts/w.html"];

  test.each([
    [["a", "b"], { "a/html/x.txt": 0, "a/html/sub/y.txt": 1, "b/html/x.txt": 2, "a/html/drafts/w.txt": 4 }],
    [["a/html", "b/html", "--exclude", "sub", "--exclude", "drafts/**"], { "a-html/x.txt": 0, "b-html/x.txt": 2 }],
    [["b", "./b/", "b/html/../html"], { "html/x.txt": 2 }],
    [["b", "b/html", "b/html/x.html"], { "html/x.txt": 2 }],
    [["a/html", "--exclude", "a/html/sub/", "--exclude", "./drafts"], { "x.txt": 0 }],
    [["a/html/x.html", "a/html/sub/y.html", "--exclude", "sub"], { "x.txt": 0 }],
    [["a/html/x.html", "b/html/x.html", "a/html/x.html"], { "a/html/x.txt": 0, "b/html/x.txt": 2 }],
    [["a/html/z.php"], { "z.txt": 3 }],
    [["a/html", "--include", "*.PHP"], { "z.txt": 3 }],
    [["a/html", "--include", "sub/*", "--include", "x.*"], { "x.txt": 0, "sub/y.txt": 1 }],
    [["*/html/X.html"], { "a/html/x.txt": 0, "b/html/x.txt": 2 }],
    [["{a,b}/html/x.html"], { "a/html/x.txt": 0, "b/html/x.txt": 2 }],
    [["a/html/*"], { "x.txt": 0, "sub/y.txt": 1, "drafts/w.txt": 4 }],
    [["a/html/*.html", "a/html/x.*"], { "x.txt": 0 }],
    [["a/html", "--limit", "2"], { "x.txt": 0, "drafts/w.txt": 4 }],
  ])("%j", async (args, expected) => {
    const project = projectOf(...FILES);
    project.write({ "a/html/z.php": "3" });
    await project.extract(args);
    expect(outputsOf(project)).toEqual(expected);
  });

  test.each([
    ["lines", "in/a.htm\n./in/b c.html\nin/a.htm\nin\n"],
    ["CRLF and a byte order mark", "\ufeffin/a.htm\r\n\r\nin/b c.html"],
    ["UTF-16", Buffer.from("\ufeffin/a.htm\r\nin/b c.html\r\n", "utf16le")],
    ["gzip", gzipSync("in/a.htm\nin/b c.html\n")],
    ["zstd", zstd("in/a.htm\nin/b c.html\n")],
    ["NULs", "in/a.htm\0in/b c.html\0"],
  ])("--files-from with %s gives each file the name that its folder would", async (_name, input) => {
    const project = projectOf("in/a.html", "in/a.htm", "in/b c.html");
    await project.extract(["--files-from", "-"], { input });
    expect(outputsOf(project)).toEqual({ "in/a.htm.txt": 1, "in/b c.txt": 2 });
  });

  test("a listed file that has vanished fails alone, and one outside the current folder stays inside --out", async () => {
    const [project, other] = [projectOf("a.html"), projectOf("b.html")];
    project.write({ list: `a.html\ngone.html\n../${other.folder.split("/").at(-1)}/b.html` });
    expect(await project.extract(["--files-from", "list"], { status: 1 })).toMatchObject({ written: 2, failed: 1 });
    expect(Object.keys(project.tree())).toEqual(["a.txt", expect.stringMatching(/\/b\.txt$/)]);
  });

  test("a list past its limit is refused, and not cut short, also when most lines are blank", async () => {
    const input = `a.html${"\n".repeat(16_000_005)}b.html`;
    const result = await projectOf("a.html", "b.html").run(["--files-from", "-", "--out", "out"], { input });
    expect(result).toMatchObject({ status: 2, stderr: expect.stringContaining("16000000 lines or more") });
  });

  test("--include applies to a list", async () => {
    const project = projectOf("a.html", "b.png");
    await project.extract(["--files-from", "-", "--include", "*.html"], { input: "a.html\nb.png" });
    expect(outputsOf(project)).toEqual({ "a.txt": 0 });
  });

  test("--limit counts the documents of an archive", async () => {
    const project = new InProcessProject({
      "a.jsonl": '{"html":"1"}\n{"html":"2"}\n',
      "b.jsonl": '{"html":"3"}\n{"html":"4"}\n',
    });
    await project.extract(["a.jsonl", "b.jsonl", "--limit", "3"]);
    expect(Object.values(outputsOf(project))).toEqual([1, 2, 3]);
    expect(await project.extract(["a.jsonl", "b.jsonl", "--resume"])).toMatchObject({ unchanged: 2, written: 2 });
  });
});

describe("an output folder that overlaps the input", () => {
  test.each(["in", "in/**/*"])("is not read back by %s", async (input) => {
    const project = projectOf("in/a.html");
    for (const _ of [1, 2])
      expect(await project.extract([input, "--include", "*"], { out: "in/out" })).toMatchObject({ found: 1 });
  });

  test("spares a file of the user's that is named like an output", async () => {
    const project = new InProcessProject({
      "in/a.html": page(0),
      "in/a.txt": "mine",
      "in/b.html": "%PDF-1.7\n",
      "in/b.txt": "mine",
    });
    expect(await project.run(["in", "--out", "in"])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("in/a.txt is there already"),
    });
    expect([project.read("in/a.txt"), project.read("in/b.txt")]).toEqual(["mine", "mine"]);
  });

  test("does not read the report back", async () => {
    const project = projectOf("in/a.html");
    for (const _ of [1, 2])
      expect(await project.extract(["in", "--report", "in/run.html"])).toMatchObject({ found: 1 });
  });

  test("may be the input folder, unless an input could be overwritten", async () => {
    const project = projectOf("in/a.html", "in/b.html");
    expect(await project.extract(["in", "--include", "*"], { out: "in" })).toMatchObject({ found: 2 });
    expect(project.read("in/a.txt")).toBe("0\n");
    project.write({ "in/a.txt": page("mine") });
    for (const args of [["in", "--include", "*.txt"], ["in/a.txt"], ["in/*.txt"]]) {
      expect(await project.run([...args, "--out", "in"])).toMatchObject({
        status: 2,
        stderr: expect.stringContaining("named like an output"),
      });
    }
    expect(project.read("in/a.txt")).toBe(page("mine"));
  });
});
