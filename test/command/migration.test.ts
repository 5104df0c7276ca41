/** Folders that version 0.1.0 wrote, with its state of format 1. They were written at /srv/nightly, so they have moved too. */

import { cpSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { InProcessProject } from "./in-process-project.js";
import { textsIn } from "./outputs.js";
import { ROOT } from "./project.js";

describe.each([
  ["txt", "txt", []],
  ["jsonl", "jsonl", []],
  ["parquet", "parquet", []],
  ["shards", "jsonl", ["--compress", "gzip"]],
])("the folder %s", (out, format, flags) => {
  const ARGS = ["--include", "*", "--format", format, ...flags, "--resume"];
  const open = () => {
    const project = new InProcessProject();
    cpSync(join(ROOT, "test/fixtures/state-1"), project.folder, { recursive: true });
    return project;
  };

  test("is known as ours, and --prune finds its orphans", async () => {
    const project = open();
    project.write({ "pages/a/1.html": "uno", "pages/b/3.html": "%PDF-1.7\n" });
    for (const name of ["pages/b/2.html", "pages/list.jsonl"]) project.remove(name);
    await project.extract(["pages", ...ARGS], { out });
    expect([await textsIn(project, format, out), project.report(out).orphans]).toEqual([
      ["three", "two", "uno", "x", "y"],
      { found: 3, pruned: 0 },
    ]);
    await project.extract([project.path("pages"), ...ARGS, "--prune"], { out });
    expect([await textsIn(project, format, out), project.report(out).orphans]).toEqual([
      ["three", "uno"],
      { found: 3, pruned: 3 },
    ]);
    expect(project.lines(`${out}/.corpus-extract/format.json`)).toEqual([{ formatVersion: 2 }]);
  });

  test("finds its sources from another current folder, and when the first run is over other inputs", async () => {
    const project = open();
    // A move keeps a file's time, and a checkout does not.
    const [{ members }] = project.lines("jsonl/.corpus-extract/0of1/parts.jsonl");
    for (const { path, stamp } of members) {
      const seconds = (Number(stamp.split(" ")[1]) + 0.25) / 1e6;
      utimesSync(project.path(path), seconds, seconds);
    }
    project.write({ [`${out}/_report.json`]: "", "feb/4.html": "four", "pages/a/1.html": "uno" });
    project.remove("pages/b/2.html");
    for (const input of [".", "../pages"]) {
      const { status, stderr } = await project.run([input, ...ARGS, "--prune", "--out", `../${out}`], { cwd: "feb" });
      expect(status, stderr).toBe(0);
    }
    expect(await textsIn(project, format, out)).toEqual(["four", "three", "uno", "x", "y"]);
  });

  test("opens whole after a kill in the middle of its migration, and for shards that start together", async () => {
    const project = open();
    project.write({ "pages/list.jsonl": '{"html":"x new"}\n' });
    await project.run(["pages", ...ARGS, "--out", out], {
      faults: [{ call: "renameSync", match: "receipts.", effect: "SIGKILL" }],
    });
    const runs = await Promise.all(
      [0, 1, 2].map((shard) => project.run(["pages", ...ARGS, "--out", out, "--shard", `${shard}/3`])),
    );
    expect(runs).toMatchObject([{ status: 0 }, { status: 0 }, { status: 0 }]);
    expect(await textsIn(project, format, out)).toEqual(["one", "three", "two", "x new"]);
  });

  test.runIf(format === "txt")("names a removed line by its id", async () => {
    const project = open();
    project.write({ "pages/list.jsonl": '{"html":"x"}\n' });
    await project.extract(["pages", ...ARGS], { out });
    expect(project.lines(`${out}/_changes.ndjson`)).toEqual([
      { change: "removed", id: "pages/list.jsonl#2", output: "list.jsonl/2.txt" },
    ]);
  });

  test.runIf(format !== "txt").each(["ended", "killed"])(
    "of a run that was %s takes more inputs with its own options, and no others",
    async (ending) => {
      const project = open();
      if (ending === "killed") project.remove(`${out}/_report.json`);
      project.write({ "more/4.html": "four" });
      expect((await project.run(["more", ...ARGS, "--markdown", "--out", out])).status).toBe(2);
      await project.extract(["more", ...ARGS], { out });
      expect(await textsIn(project, format, out)).toEqual(["four", "one", "three", "two", "x", "y"]);
    },
  );
});
