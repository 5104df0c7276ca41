/** A tree of pages to a tree of text, one page to standard output, and bad usage. */

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { barView } from "../../src/cli/progress.js";
import { manyPages, POOL, Project, page, ROOT } from "./project.js";

const PDF = "%PDF-1.7\n%\xe2\xe3\n1 0 obj";

describe("a tree", () => {
  test("is mirrored, in any letter case and compression, and other files are counted", async () => {
    const project = new Project({
      "in/a.html": page("a"),
      "in/sub/B.HTM": page("b"),
      "in/sub/c.xhtml.GZ": gzipSync("<script/><p>c"),
      "in/.hidden/d.shtml": page("d"),
      "in/empty.html": "",
      "in/scan.html": PDF,
      "in/style.css": "p {}",
    });
    const { status, stdout, stderr } = await project.run(["in", "--out", "out"]);
    expect([status, stdout]).toEqual([0, ""]);
    expect(project.tree()).toEqual({
      "a.txt": "a\n",
      "sub/B.txt": "b\n",
      "sub/c.txt": "c\n",
      ".hidden/d.txt": "d\n",
      "empty.txt": "",
    });
    expect(project.report()).toMatchObject({
      status: "complete",
      documents: { found: 6, written: 4, empty: 1, skipped: 1, failed: 0 },
      bytesOut: 8,
      skippedByReason: { binary: 1 },
      passedOver: { ".css": 1 },
      workers: [{ name: "main thread", documents: 5, share: 1 }],
    });
    expect(project.report().documentsPerSecond).toBeGreaterThan(0);
    expect(stderr).toMatch(
      /Extracted 5 documents in .* documents\/s.*Passed over 1 other file.*1 output \(20.0%\) came out empty/s,
    );
  });

  test("gives the same bytes at 1 and 8 workers, with tiny and huge pages mixed", async () => {
    const huge = `<pre>${"a line  of code\n".repeat(400_000)}</pre>`;
    const project = new Project({
      ...manyPages(4100),
      "in/d1/h1.html": huge,
      "in/d1/h2.html.gz": gzipSync(huge.repeat(3)),
    });
    for (const workers of ["1", "8"]) await project.extract(["in", "--workers", workers], { out: workers });
    expect(project.report("8").workers).toHaveLength(8);
    expect(Object.keys(project.tree("8"))).toHaveLength(4102);
    expect(project.read("8/d1/h2.txt") === "a line  of code\n".repeat(1_200_000)).toBe(true);
    expect(JSON.stringify(project.tree("8")) === JSON.stringify(project.tree("1"))).toBe(true);
  });

  test("names the documents whose text is in doubt", async () => {
    const project = new Project({
      "in/guess.html": Buffer.from("<main>Le café était déjà fermé, à côté de la forêt.", "latin1"),
      "in/broken.html": Buffer.from('<meta charset="utf-8"><main>a\xffb', "latin1"),
      "in/other.html": page("no main element"),
    });
    const { stderr } = await project.run(["in", "--out", "out", "--select", "main"]);
    expect(project.report().warnings).toEqual({ guessedEncoding: 1, replacementCharacters: 1, selectUnmatched: 1 });
    expect(project.lines("out/_notices.ndjson").map(({ path, reason }) => `${path} ${reason}`)).toEqual([
      "in/broken.html replacement-characters",
      "in/guess.html guessed-encoding",
      "in/other.html select-unmatched",
    ]);
    expect(stderr).toMatch(/matched nothing in 1.*guessed for 1.*U\+FFFD in 1/s);
  });

  test("takes every text flag as the cases spell it", async () => {
    const lines = ["core", "real-pages"].flatMap((name) =>
      readFileSync(join(ROOT, `test/fixtures/${name}.jsonl`), "utf8")
        .trim()
        .split("\n"),
    );
    const flagged = lines.map(JSON.parse).filter(({ flags }) => flags?.length > 0);
    expect(flagged.length).toBeGreaterThan(5);
    const project = new Project();
    for (const { html, base64, flags, text } of flagged) {
      const { stdout } = await project.run(flags, { input: html ?? Buffer.from(base64, "base64") });
      expect(stdout).toBe(text && `${text}\n`);
    }
  });

  test("--report writes a further copy, and never over a page", async () => {
    const project = new Project({ "in/a.html": page("a") });
    for (const name of ["r/run.html", "r/run.html", "run.json"]) await project.extract(["in", "--report", name]);
    expect(project.read("r/run.html")).toContain("documents a second");
    expect(JSON.parse(project.read("run.json"))).toEqual(project.report());
    expect((await project.run(["in", "--out", "out", "--report", "in/a.html"])).status).toBe(2);
    expect(project.read("in/a.html")).toBe(page("a"));
  });

  test("--benchmark prints a row for each count and writes no text", async () => {
    const project = new Project(manyPages(20));
    const { status, stdout } = await project.run([
      "in",
      "--benchmark",
      "--workers",
      "1,2",
      "--report",
      "b.json",
      "--out",
      "out",
    ]);
    expect(status).toBe(0);
    expect(stdout).toMatch(/^workers +documents\/s +MB\/s +spread +speed-up\n +1 .* 1\.00x\n +2 .*x\n$/);
    expect(JSON.parse(project.read("b.json")).benchmark.map(({ repeats }) => repeats.length)).toEqual([5, 5]);
    expect(project.has("out")).toBe(false);
  });
});

describe("one page", () => {
  test.each([
    ["a file", ["a.html"], undefined],
    ["a gzipped file", ["a.html.gz"], undefined],
    ["standard input", [], page("é")],
    ["gzip on standard input", ["-"], gzipSync(page("é"))],
  ])("from %s", async (_name, args, input) => {
    const project = new Project({ "a.html": page("é"), "a.html.gz": gzipSync(page("é")) });
    expect(await project.run(args, { input })).toEqual({ status: 0, stdout: "é\n", stderr: "" });
  });

  test("with no text gives no newline", async () => {
    expect(await new Project().run([], { input: "" })).toEqual({ status: 0, stdout: "", stderr: "" });
  });

  test("as a record", async () => {
    const { stdout } = await new Project().run(["--format", "jsonl"], { input: page("a") });
    const unknown = { url: "", date: "", lang: "", truncated: "" };
    expect(JSON.parse(stdout)).toEqual({ id: "-", text: "a", source: "-", title: "t", encoding: "utf-8", ...unknown });
  });

  test.each([
    [PDF, 1, /application\/pdf/],
    [gzipSync(page("a")).subarray(0, 20), 1, /damaged/],
    ["WARC/1.0\r\nWARC-Type: warcinfo\r\n", 2, /More than one page needs --out/],
  ])("that is no page fails with its cause", async (input, expected, cause) => {
    const { status, stdout, stderr } = await new Project().run([], { input });
    expect([status, stdout]).toEqual([expected, ""]);
    expect(stderr).toMatch(cause);
  });
});

describe("standard output", () => {
  const long = page("word ".repeat(4000));
  const files = () => Object.fromEntries(Object.keys(manyPages(1500)).map((name) => [name, long]));

  test.each([[["big.html"]], [["in", "--format", "jsonl", ...POOL]]])("that closes ends %j quietly", async (args) => {
    const { child, ended } = new Project({ ...files(), "big.html": long.repeat(500) }).start(args);
    child.stdout.once("data", () => child.stdout.destroy());
    expect(await ended).toMatchObject({ status: 0, stderr: "" });
  });

  test("gets the same records in the same order from any number of workers", async () => {
    const project = new Project({ ...manyPages(4500), ...files() });
    const [one, many] = await Promise.all(
      ["1", "4"].map((count) => project.run(["in", "--format", "jsonl", "-w", count, ...POOL])),
    );
    expect(new Set(one.stdout.trimEnd().split("\n")).size).toBe(4500);
    expect(one.stdout === many.stdout).toBe(true);
  });
});

test.each([
  [["missing", "--out", "out"], "No such file or folder: missing"],
  [["missing.html"], "No such file or folder: missing.html"],
  [["other", "--out", "out"], "No HTML files found in other. Passed over: 1 .css"],
  [["in/*.htm", "--out", "out"], "No files match in/*.htm"],
  [["in"], "needs --out"],
  [["in", "--out", "out", "--resume=yes"], "--resume takes no value"],
  [["in", "!in/a.html", "--out", "out"], "Use --exclude"],
  [["in", "--out", "out", "--report", "other/a.css"], "not an earlier report"],
  [["--out", "out"], "Give a folder"],
  [["in", "--out"], "--out needs a value"],
  [["in", "--out", "in/a.html"], "is a file"],
  [["in", "--out", "out", "--workers", "abc"], "--workers must be a whole number from 1 to 1024, not 'abc'"],
  [["in", "--out", "out", "--workers", "0"], "--workers must be"],
  [["in", "--out", "out", "--worker", "2"], "Unknown option --worker. Did you mean --workers?"],
  [["in", "--out", "out", "--shard", "2/2"], "--shard must be"],
  [["in", "--out", "out", "--drop", "li:last-child"], "last-child"],
  [["in", "--out", "out", "--encoding", "klingon"], "Unknown encoding"],
  [["in", "--out", "out", "--compress", "gzip"], "--compress needs --format"],
  [["in", "--format", "parquet"], "needs --out"],
  [["in", "--benchmark", "--workers", "1,x"], "--workers must be"],
])("%j gets one line and status 2", async (args, message) => {
  const project = new Project({ "in/a.html": page("a"), "other/a.css": "p {}" });
  const { status, stdout, stderr } = await project.run(args);
  expect([status, stdout, project.has("out")]).toEqual([2, "", false]);
  expect(stderr).toMatch(/^corpus-extract: .*\n$/);
  expect(stderr).toContain(message);
});

test("--help has groups and examples, and --version the package's", async () => {
  const project = new Project();
  expect((await project.run(["--help"])).stdout).toMatch(/Input:.*Text:.*Output:.*Run:.*--max-bytes SIZE.*Examples:/s);
  const { version } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
  expect((await project.run(["--version"])).stdout).toBe(`${version}\n`);
});

test("the progress bar fits any terminal", () => {
  const progress = { done: 250_000, total: 1e6, failed: 3, fraction: 0.25, seconds: 30, documentsPerSecond: 8333 };
  const lineAt = (columns, shown = progress) => {
    const written = [];
    const view = barView({ isTTY: true, columns, write: (text) => written.push(text) });
    view.show(shown);
    view.clear();
    return written.find((text) => !text.startsWith("\x1b"));
  };
  expect(lineAt(120)).toMatch(/^█{10}░{30} {2}25% {2}250,000\/1,000,000 {2}8,333 docs\/s {2}1:30 left {2}3 failed$/);
  expect(lineAt(120, { ...progress, total: undefined, fraction: undefined })).toBe(
    "250,000 done  8,333 docs/s  3 failed",
  );
  expect(lineAt(40)).toBe("250,000/1,000,000  8,333 docs/s");
  // The echo of Ctrl-C must fit beside it.
  for (let columns = 10; columns < 120; columns++) expect(`${lineAt(columns)}^C`.length).toBeLessThan(columns);
});
