/** Faults stay small: one document fails, or the run stops early and says so. */

import { readdirSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { describe, expect, test, vi } from "vitest";
import { jsonLines, manyPages, POOL, Project, page } from "./project.js";

const SLOW = { call: "openSync", match: ".html", effect: "slow" };
const stateFiles = (project) => readdirSync(project.path("out/.corpus-extract"), { recursive: true }).sort();
const CLEAN_STATE = ["format.json", "receipts.1.1", "receipts.1.1/texts.0.jsonl"];

describe("a document fails alone", () => {
  test("when it is unreadable, damaged, too large or has no place to go", async () => {
    const project = new Project({
      ...manyPages(5),
      "in/locked.html": page("a"),
      "in/cut.html.gz": gzipSync(page("abc ".repeat(99))).subarray(0, 30),
      "in/bomb.html.gz": gzipSync(Buffer.alloc(40 << 20, "a")),
      "in/large.html": page("a".repeat(21 << 20)),
      "in/taken.html": page("a"),
      "out/taken.txt/mine": "",
    });
    const faults = [{ call: "openSync", match: "locked", effect: "EACCES" }];
    const { status, stderr } = await project.run(["in", "--out", "out", "--max-bytes", "20MiB", "--quiet"], { faults });
    expect(status).toBe(1);
    expect(Object.fromEntries(project.errors().map(({ path, reason }) => [path, reason]))).toEqual({
      "in/bomb.html.gz": "too-large",
      "in/cut.html.gz": "bad-compression",
      "in/large.html": "too-large",
      "in/locked.html": "unreadable",
      "in/taken.html": "unwritable-name",
    });
    expect(stderr).toContain("corpus-extract: in/locked.html: permission denied (EACCES)\n");
    expect(Object.keys(project.tree())).toHaveLength(6);
    expect(stateFiles(project)).toEqual(CLEAN_STATE);
  });

  test("and only the first few reach the terminal", async () => {
    const project = new Project(manyPages(300));
    const { stderr } = await project.run(["in", "--out", "out", "--max-bytes", "1", "--quiet"]);
    expect(stderr.trimEnd().split("\n").slice(5)).toEqual(["corpus-extract: 295 more failures in out/_errors.jsonl"]);
    expect(project.errors()).toHaveLength(300);
    await project.extract(["in"]);
    expect(project.errors()).toEqual([]);
  });

  describe.each([
    ["hang", "timeout"],
    ["exit", "worker-died"],
  ])("when it makes its worker %s", (effect, reason) => {
    const files = () => ({ ...manyPages(60), "in/d3/a.html.gz": gzipSync("abc").subarray(0, 12) });
    const faults = ["p10.html", "p38.html"].map((match) => ({ call: "openSync", match, effect }));

    test.each(["txt", "jsonl"])("as %s", async (format) => {
      const project = new Project(files());
      const counts = await project.extract(["in", "--timeout", "1", "--format", format], { status: 1, faults });
      expect(counts).toMatchObject({ written: 58, failed: 3 });
      expect(project.errors().map((error) => `${error.path} ${error.reason}`)).toEqual([
        "in/d3/a.html.gz bad-compression",
        `in/d3/p10.html ${reason}`,
        `in/d3/p38.html ${reason}`,
      ]);
      expect(Object.values(project.tree()).join("").trimEnd().split("\n")).toHaveLength(58);
    });

    test("on standard output, where nothing is written twice", async () => {
      const long = Object.keys(manyPages(60)).map((name) => [name, page("word ".repeat(20_000))]);
      const project = new Project(Object.fromEntries(long));
      const { status, stdout } = await project.run(["in", "--timeout", "1", "--format", "jsonl"], { faults });
      const ids = jsonLines(stdout).map(({ id }) => id);
      expect([status, ids.length, new Set(ids).size]).toEqual([1, 58, 58]);
    });

    test("within an archive", async () => {
      const project = new Project({ "a.jsonl": '{"html":"1"}\n{"html":"2"}\n{"html":"3"}\n' });
      await project.extract(["a.jsonl", "--timeout", "1"], {
        status: 1,
        faults: [{ call: "renameSync", match: "/2.txt", effect }],
      });
      expect(project.tree()).toEqual({ "a.jsonl/1.txt": "1\n", "a.jsonl/3.txt": "3\n" });
      expect(project.errors()).toMatchObject([{ id: "a.jsonl#2", reason }]);
    });
  });

  test("when it streams for too long", async () => {
    const project = new Project({ ...manyPages(5), "in/long.html": page("<b>a</b> ".repeat(3e6)) });
    expect(await project.extract(["in", "--timeout", "1ms"], { status: 1 })).toMatchObject({ written: 5, failed: 1 });
    expect([project.errors()[0].reason, project.has("out/long.txt")]).toEqual(["timeout", false]);
  });
});

describe("the run stops early", () => {
  test.each([
    ["txt", { call: "writeSync", match: "/p1", skip: 20, effect: "ENOSPC" }, "no space left on device"],
    ["txt", { call: "renameSync", match: ".txt", skip: 20, effect: "EACCES" }, "permission denied"],
    ["jsonl", { call: "writeSync", match: '"text"', skip: 1, effect: "ENOSPC" }, "no space left on device"],
  ])("when %s cannot be written, with one message", async (format, fault, cause) => {
    const project = new Project(manyPages(600));
    const args = ["in", "--format", format, ...POOL];
    const { status, stderr } = await project.run([...args, "--out", "out", "--quiet"], { faults: [fault] });
    expect(status).toBe(2);
    expect(stderr).toMatch(new RegExp(`^corpus-extract: Cannot write out/.*${cause}.*\n$`));
    const { documents, ...report } = project.report();
    expect([report.status, documents.failed, documents.unfinished > 0]).toEqual(["aborted", 0, true]);
    expect(Object.values(project.tree()).join("").split("\n")).toHaveLength(documents.written + 1);
    expect(await project.extract([...args, "--resume"])).toMatchObject({ found: 600, unchanged: documents.written });
  });

  test.each([
    ["SIGINT", 130, "txt"],
    ["SIGTERM", 143, "txt"],
    ["SIGTERM", 143, "jsonl"],
  ])("at %s with status %i and a true report of its %s", async (effect, status, format) => {
    const project = new Project(manyPages(1000));
    const args = ["in", "--format", format, ...POOL];
    const counts = await project.extract(args, { status, faults: [SLOW, { ...SLOW, skip: 150, effect }] });
    expect([project.report().status, counts.written > 0, counts.unfinished > 0]).toEqual(["interrupted", true, true]);
    expect(Object.values(project.tree()).join("").split("\n")).toHaveLength(counts.written + 1);
    expect(await project.extract([...args, "--resume"])).toMatchObject({ found: 1000, unchanged: counts.written });
  });

  test("at a signal even if a worker hangs", async () => {
    const project = new Project(manyPages(10));
    const faults = ["hang", "SIGTERM"].map((effect) => ({ call: "openSync", match: "p3.html", effect }));
    expect((await project.extract(["in", ...POOL], { status: 143, faults })).unfinished).toBeGreaterThan(0);
    expect(stateFiles(project)).toEqual(CLEAN_STATE);
  });
});

describe("the lock", () => {
  test("refuses a second run while the first lives, even stopped, and not once it is dead", async () => {
    const project = new Project(manyPages(10));
    const first = project.start(["in", "--out", "out", "--shard", "0/2", ...POOL], {
      faults: [{ ...SLOW, effect: "hang" }],
    });
    await vi.waitFor(() => expect(project.has("out/.corpus-extract/format.json")).toBe(true), 60_000);
    first.child.kill("SIGSTOP");
    const refusals = [];
    for (const shard of [["--shard", "0/2"], ["--shard", "1/3"], []])
      refusals.push(await project.run(["in", "--out", "out", ...shard]));
    const neighbour = await project.run(["in", "--out", "out", "--shard", "1/2"]);
    first.child.kill("SIGKILL");
    await first.ended;
    const refusal = { status: 2, stderr: expect.stringContaining(`process ${first.child.pid}`) };
    expect([...refusals, neighbour]).toMatchObject([refusal, refusal, refusal, { status: 0 }]);
    expect(await project.extract(["in"])).toMatchObject({ written: 10 });
  });

  test("of another machine holds for as long as it is touched", async () => {
    const project = new Project(manyPages(1));
    const lock = { "out/.corpus-extract/lock.0of1.1-a": JSON.stringify({ host: "far", space: "far", pid: 1 }) };
    project.write(lock);
    const heartbeat = setInterval(() => project.write(lock), 400);
    const refused = await project.run(["in", "--out", "out"]).finally(() => clearInterval(heartbeat));
    expect(refused).toMatchObject({ status: 2, stderr: expect.stringContaining("process 1 on far") });
    expect(await project.extract(["in"], { faults: [{ skipsSleeps: true }] })).toMatchObject({ written: 1 });
  });

  test("state of a newer format is left alone", async () => {
    const project = new Project({ ...manyPages(1), "out/.corpus-extract/format.json": '{"formatVersion":3}' });
    expect(await project.run(["in", "--out", "out"])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("newer"),
    });
    expect(project.tree()).toEqual({});
  });
});
