/** Runs that are killed, repeated on a changing tree, and pruned, for each sink. */

import { mkdirSync, readdirSync, statSync, symlinkSync, truncateSync, utimesSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { InProcessProject } from "./in-process-project.js";
import { textsIn } from "./outputs.js";
import { manyPages, POOL, page } from "./project.js";

const archive = (...texts) => texts.map((html) => `${JSON.stringify({ html })}\n`).join("");

describe.each(["txt", "jsonl", "parquet"])("%s", (format) => {
  const ARGS = ["in", "--include", "*", "--format", format];
  const RESUME = [...ARGS, "--resume"];

  test("a run that is killed at any point resumes to the bytes of an unbroken one", async () => {
    const project = new InProcessProject({ ...manyPages(500), "in/d3/a.jsonl": archive("x", "y", "z") });
    await project.extract(ARGS, { out: "whole" });
    const whole = project.tree("whole", "hex");
    const points = [
      { call: "renameSync", match: "format.json" },
      { call: "openSync", match: "p100.html" },
      { call: "renameSync", match: format === "txt" ? "a.jsonl/2.txt" : "-000.", skip: format === "txt" ? 0 : 1 },
      { call: "writeSync", match: '"group"', skip: 1 },
      { call: "renameSync", match: "_report.json" },
    ];
    for (const [index, point] of points.entries()) {
      const out = `out${index}`;
      const killed = await project.run([...ARGS, "--out", out, ...POOL], { faults: [{ ...point, effect: "SIGKILL" }] });
      expect([killed.status, project.has(`${out}/_report.json`)]).toEqual(["SIGKILL", false]);
      const before = project.tree(out, "hex");
      expect(whole).toMatchObject(before);
      const { unchanged } = await project.extract(RESUME, { out });
      expect(unchanged > 0).toBe(Object.keys(before).length > 0);
      expect(project.tree(out, "hex")).toEqual(whole);
      expect(readdirSync(project.path(`${out}/.corpus-extract`), { recursive: true }).join()).not.toMatch(
        /staging|lock/,
      );
    }
  });

  test("--resume does what is new, changed, failed or missing", async () => {
    const project = new InProcessProject({ ...manyPages(400), "in/a.jsonl": archive("x", "y", "z") });
    await project.extract(ARGS, { status: 1, faults: [{ call: "openSync", match: "p6.html", effect: "EIO" }] });
    expect(await project.extract(RESUME)).toMatchObject({ written: 1, unchanged: 402 });
    expect(await project.extract(RESUME)).toMatchObject({ written: 0, unchanged: 403 });

    // The same size and modification time, as `cp -p` can leave them.
    const { atime, mtimeMs } = statSync(project.path("in/d1/p1.html"));
    project.write({
      "in/d1/p1.html": page("in/d1/q1.html"),
      "in/d0/new.html": page("new"),
      "in/a.jsonl": archive("w"),
    });
    utimesSync(project.path("in/d1/p1.html"), atime, mtimeMs / 1000);
    const { written, unchanged } = await project.extract(RESUME);
    expect(format === "txt" ? written === 3 : unchanged > 0).toBe(true);
    await project.extract(ARGS, { out: "fresh" });
    const fresh = await textsIn(project, format, "fresh");
    expect(await textsIn(project, format)).toEqual(fresh);

    const [first, second] = Object.keys(project.tree());
    project.remove(`out/${first}`);
    truncateSync(project.path(`out/${second}`), 0);
    await project.extract(RESUME);
    expect(await textsIn(project, format)).toEqual(fresh);
    expect(await project.extract(ARGS)).toMatchObject({ written: 402, unchanged: 0 });
    expect(await textsIn(project, format)).toEqual(fresh);
  });

  test("changed options redo the work, and a torn state costs only its last entry", async () => {
    const project = new InProcessProject(manyPages(300));
    await project.extract(ARGS);
    const journal = project.path(`out/.corpus-extract/receipts.1.1/${format === "txt" ? "texts" : "parts"}.0.jsonl`);
    truncateSync(journal, statSync(journal).size - 9);
    expect((await project.extract(RESUME)).written).toBe(format === "txt" ? 1 : 44);
    expect(await project.extract([...RESUME, "--workers", "1", "--cell-separator", "tab"])).toMatchObject({
      unchanged: 300,
    });
    expect(await project.extract([...RESUME, "--drop", "p"])).toMatchObject({ empty: 300 });
    expect(await project.extract(RESUME)).toMatchObject({ written: 300 });
    expect(await textsIn(project, format)).toEqual(Object.keys(manyPages(300)).sort());
  });

  test("outputs whose source is gone are counted, and --prune removes only those", async () => {
    const project = new InProcessProject({
      "in/a.html": "a",
      "in/sub/b.html": "b",
      "in/c.jsonl": archive("x", "y"),
      "in/d.html": "d",
    });
    await project.extract(ARGS);
    for (const name of ["in/sub/b.html", "in/c.jsonl"]) project.remove(name);
    await project.extract(RESUME);
    expect([project.report().orphans, await textsIn(project, format)]).toEqual([{ found: 3, pruned: 0 }, [..."abdxy"]]);
    project.write({ "out/mine.txt": "mine" });
    await project.extract([...RESUME, "--prune", "--exclude", "d.html"]);
    project.remove("out/mine.txt");
    expect([project.report().orphans, await textsIn(project, format)]).toEqual([{ found: 3, pruned: 3 }, [..."ad"]]);
    await project.extract([...RESUME, "--prune"]);
    expect([project.report().orphans.found, project.has("out/sub")]).toEqual([0, false]);
  });

  test.each([
    ["--limit", () => ({ args: ["--limit", "1"] })],
    ["an unreadable folder", () => ({ status: 1, faults: [{ call: "opendirSync", match: "two", effect: "EACCES" }] })],
    ["an input folder that is empty", (project) => project.remove("two/c.html")],
    ["a link to a volume that is away", (project) => project.remove("volume")],
  ])("nothing is pruned after %s", async (_name, prepare) => {
    const project = new InProcessProject({
      "in/a.html": "a",
      "in/b.html": "b",
      "two/c.html": "c",
      "volume/d.html": "d",
    });
    symlinkSync("../volume", project.path("in/more"));
    await project.extract(["two", "in", "--format", format]);
    project.remove("in/b.html");
    const { args = [], ...options } = prepare(project) ?? {};
    await project.extract(["two", "in", "--format", format, "--resume", "--prune", ...args], options);
    expect(project.report().partialListing).toBeTypeOf("string");
    expect(await textsIn(project, format)).toEqual([..."abcd"]);
  });

  test("another split into shards doubles nothing", async () => {
    const project = new InProcessProject(manyPages(200));
    const all = Object.keys(manyPages(200)).sort();
    await project.extract(ARGS);
    await project.extract([...RESUME, "--shard", "0/2"]);
    expect(project.report()).toMatchObject({ status: "incomplete", shards: { missing: [1] } });
    const counts = await project.extract([...RESUME, "--shard", "1/2"]);
    expect([project.report().status, counts.found, counts.unchanged]).toEqual(["complete", 200, 200]);
    expect(await textsIn(project, format)).toEqual(all);
    await project.extract(RESUME);
    expect(await textsIn(project, format)).toEqual(all);
  });
});

test("--prune leaves an output that someone has edited, and those of other inputs", async () => {
  const project = new InProcessProject({ "in/a.html": "a", "in/b.html": "b", "other/c.html": "c" });
  for (const input of ["other", "in"]) await project.extract([input]);
  for (const name of ["in/b.html", "other"]) project.remove(name);
  project.write({ "out/b.txt": "edited" });
  await project.extract(["in", "--prune"]);
  expect(project.tree()).toEqual({ "a.txt": "a\n", "b.txt": "edited", "c.txt": "c\n" });
  expect(project.report().orphans).toEqual({ found: 2, pruned: 0 });
});

test("a shard that is killed while it takes over another split's state loses none of it", async () => {
  const project = new InProcessProject(manyPages(20));
  await project.extract(["in"]);
  await project.run(["in", "--out", "out", "--shard", "0/2"], {
    faults: [{ call: "writeSync", match: '"group"', effect: "SIGKILL" }],
  });
  for (const shard of ["0/2", "1/2"]) await project.extract(["in", "--resume", "--shard", shard]);
  expect(project.report().documents.unchanged).toBe(20);
});

test("--prune knows what a killed run wrote", async () => {
  const project = new InProcessProject(manyPages(20));
  await project.run(["in", "--out", "out"], { faults: [{ call: "openSync", match: "p1.html", effect: "SIGKILL" }] });
  expect(project.has("out/d0/p14.txt")).toBe(true);
  project.remove("in/d0");
  await project.extract(["in", "--resume", "--prune"]);
  expect(project.has("out/d0")).toBe(false);
});

test("an output follows its page when a neighbour takes or frees its name", async () => {
  const project = new InProcessProject({ "in/a.htm": "htm" });
  await project.extract(["in"]);
  project.write({ "in/a.html": "html" });
  await project.extract(["in", "--resume", "--prune"]);
  expect(project.tree()).toEqual({ "a.txt": "html\n", "a.htm.txt": "htm\n" });
  project.remove("in/a.html");
  await project.extract(["in", "--resume", "--prune"]);
  expect(project.tree()).toEqual({ "a.txt": "htm\n" });
});

test("a page that cannot be read keeps its text on the night that a neighbour takes its name", async () => {
  const project = new InProcessProject({ "in/a.htm": "htm" });
  await project.extract(["in"]);
  project.write({ "in/a.html": "html" });
  const faults = [{ call: "openSync", match: "a.htm ", effect: "EIO" }];
  expect(await project.extract(["in", "--resume", "--prune"], { status: 1, faults })).toMatchObject({ failed: 2 });
  expect(project.tree()).toEqual({ "a.txt": "htm\n" });
  await project.extract(["in", "--resume"]);
  expect(project.tree()).toEqual({ "a.txt": "html\n", "a.htm.txt": "htm\n" });
});

test("nor is its text lost if it has become empty, in whichever shard", async () => {
  for (const count of [1, 2, 3]) {
    const project = new InProcessProject({ "in/a.htm": "htm" });
    const night = async () => {
      for (let shard = 0; shard < count; shard++)
        await project.run(["in", "--out", "out", "--shard", `${shard}/${count}`]);
    };
    await night();
    project.write({ "in/a.htm": "", "in/a.html": "html" });
    await night();
    expect([project.read("out/a.txt"), project.errors()[0].path]).toEqual(["htm\n", "in/a.html"]);
  }
});

test("a page that a filter drops gives its name up to a neighbour", async () => {
  const project = new InProcessProject({ "in/a.htm": "htm" });
  await project.extract(["in"]);
  project.write({ "in/a.html": "html" });
  await project.extract(["in", "--min-chars", "4"]);
  expect(project.tree()).toEqual({ "a.txt": "html\n" });
});

test("an empty input leaves everything", async () => {
  const project = new InProcessProject(manyPages(3));
  await project.extract(["in", "--format", "parquet"]);
  const tree = project.tree("out", "hex");
  project.remove("in");
  mkdirSync(project.path("in"));
  expect((await project.run(["in", "--format", "parquet", "--prune", "--out", "out"])).status).toBe(2);
  expect(project.tree("out", "hex")).toEqual(tree);
});

test("the state does not grow from night to night", async () => {
  const project = new InProcessProject(manyPages(10));
  for (let night = 0; night < 5; night++) await project.extract(["in"]);
  expect(project.read("out/.corpus-extract/receipts.1.1/texts.0.jsonl").match(/"group"/g)).toHaveLength(20);
});

describe.each(["txt", "jsonl"])("no document is doubled in %s", (format) => {
  const FLAGS = ["--format", format, "--resume", "--prune"];

  test("when it comes under another spelling or through another link", async () => {
    const project = new InProcessProject({ "in/a.html": "a", "elsewhere/b.html": "b" });
    for (const link of ["in/new", "in/latest"]) {
      symlinkSync("../elsewhere", project.path(link));
      await project.extract(["in", ...FLAGS]);
    }
    for (const input of ["in/a.html", project.path("in/a.html")]) {
      await project.extract(["--files-from", "-", ...FLAGS], { input, out: "listed" });
    }
    expect([await textsIn(project, format), await textsIn(project, format, "listed")]).toEqual([["a", "b"], ["a"]]);
  });

  test("when a change of name moves it to another shard", async () => {
    const pagesOf = (extension) => [..."abcdef"].map((stem) => [`in/${stem}.${extension}`, `${stem} ${extension}`]);
    const project = new InProcessProject(Object.fromEntries([...pagesOf("html"), ...pagesOf("htm")]));
    const night = async () => {
      for (const shard of ["0/3", "1/3", "2/3"]) await project.extract(["in/*", "--shard", shard, ...FLAGS]);
    };
    await night();
    for (const [name] of pagesOf("html")) project.remove(name);
    await night();
    expect(await textsIn(project, format)).toEqual(pagesOf("htm").map(([, text]) => text));
  });
});

test("--prune removes an output whose replacement was cut off", async () => {
  const project = new InProcessProject({ "in/a.html": "a", "in/b.html": "b" });
  await project.extract(["in"]);
  await project.run(["in", "--out", "out"], { faults: [{ call: "renameSync", match: "b.txt", effect: "SIGKILL" }] });
  project.remove("in/b.html");
  await project.extract(["in", "--resume", "--prune"]);
  expect(project.tree()).toEqual({ "a.txt": "a\n" });
});

test("--resume tells a selector from a default of the same name", async () => {
  const project = new InProcessProject({ "one/a.html": "<tab>a</tab>" });
  await project.extract(["one", "--format", "jsonl"]);
  expect(await project.extract(["one", "--format", "jsonl", "--resume", "--drop", "tab"])).toMatchObject({ empty: 1 });
});

test("the notices of a killed run are kept when it is resumed", async () => {
  const project = new InProcessProject({ "in/a.html": "", "in/b.html": "" });
  await project.run(["in", "--out", "out"], { faults: [{ call: "openSync", match: "b.html", effect: "SIGKILL" }] });
  await project.extract(["in", "--resume"]);
  expect(project.lines("out/_notices.ndjson").map(({ path }) => path)).toEqual(["in/a.html", "in/b.html"]);
});
