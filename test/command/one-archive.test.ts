/** One large archive on every worker: in ranges, or fed from one reader. */

import { once } from "node:events";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { concat, response } from "../archive-builders.js";
import { InProcessProject } from "./in-process-project.js";
import { FORMATS, fileIdentities, recordsIn, textsIn } from "./outputs.js";
import { jsonLines, POOL } from "./project.js";

const COUNT = 60;
const PADDING = `<!--${"x".repeat(150_000)}-->`;
const textsOf = (edit = (text) => text) => Array.from({ length: COUNT }, (_, number) => edit(`page ${number}`, number));
const warcOf = (texts) =>
  concat(texts.map((text) => response(text + PADDING, {}, { "WARC-Record-ID": "<urn:example:1>" })));
/** Stored, so that it is large, and as one member, so that it cannot be split. */
const unsplittable = (texts) => gzipSync(warcOf(texts), { level: 0 });
const TWO = ["--workers", "2", ...POOL];

describe.each(FORMATS)("as %s", (format) => {
  const ARGS = ["a.warc", "--format", format];

  test("ranges give the same outputs on any number of workers, and a killed run goes on inside the archive", async () => {
    const project = new InProcessProject({ "a.warc": warcOf(textsOf()) });
    await project.extract([...ARGS, ...TWO], { out: "whole" });
    expect(await textsIn(project, format, "whole")).toEqual(textsOf().sort());
    const faults = [{ call: "renameSync", match: `.${format}`, skip: format === "txt" ? 50 : 2, effect: "SIGKILL" }];
    expect((await project.run([...ARGS, "--workers", "1", "--out", "out"], { faults })).status).toBe("SIGKILL");
    const { unchanged, written } = await project.extract([...ARGS, "--resume"]);
    expect([unchanged > 0, written > 0, unchanged + written]).toEqual([true, true, COUNT]);
    expect(project.tree("out", "hex")).toEqual(project.tree("whole", "hex"));
    expect(await project.extract([...ARGS, "--resume"])).toMatchObject({ unchanged: COUNT, written: 0 });
  });

  test("when it grows, its first outputs are not touched, and when it is cut, nothing is lost", async () => {
    const project = new InProcessProject({ "a.warc": warcOf(textsOf()) });
    await project.extract(ARGS);
    const [first] = fileIdentities(project);
    const grown = [...textsOf(), "new"];
    project.write({ "a.warc": warcOf(grown) });
    await project.extract([...ARGS, "--resume", ...TWO]);
    expect([fileIdentities(project)[0], project.report().changes]).toEqual([
      first,
      { added: 1, changed: 0, removed: 0 },
    ]);
    project.write({ "a.warc": warcOf(grown).subarray(0, 5e6) });
    await project.extract([...ARGS, "--resume", ...TWO], { status: 1 });
    expect(await textsIn(project, format)).toEqual(grown.sort());
  });

  test("a kill while its parts change places is mended by the next run, even one over other inputs", async () => {
    const project = new InProcessProject({ "a.warc": warcOf(textsOf()), "b.html": "b" });
    await project.extract(ARGS);
    project.write({ "a.warc": warcOf(textsOf((text) => text.toUpperCase())) });
    const faults = [{ call: "renameSync", match: `.${format}`, skip: 1, effect: "SIGKILL" }];
    await project.run([...ARGS, "--workers", "1", "--out", "out"], { faults });
    await project.extract(["b.html", "--format", format]);
    expect((await textsIn(project, format)).map((text) => text.toLowerCase()).sort()).toEqual([
      "b",
      ...textsOf().sort(),
    ]);
  });

  test("a stream, and a file that cannot be split, feed the workers and give what one worker does", async () => {
    const input = unsplittable(textsOf());
    const project = new InProcessProject({ "a.warc.gz": input });
    for (const workers of ["1", "2"])
      await project.extract(["a.warc.gz", "--format", format, "-w", workers, ...POOL], { out: workers });
    expect(project.tree("2", "hex")).toEqual(project.tree("1", "hex"));
    await project.extract(["-", "--format", format, ...TWO], { input });
    expect(await textsIn(project, format)).toEqual(textsOf().sort());
    const { workers } = project.report();
    expect([workers.length, workers[0].documents + workers[1].documents]).toEqual([2, COUNT]);
    expect((await recordsIn(project, format))[0].id).toMatch(format === "txt" ? /^stdin\/0.*\.txt$/ : /^-#0$/);
  });
});

test("standard output keeps the order of pages, ranges and fed archives", async () => {
  const [ranged, fed] = ["ranged", "fed"].map((name) => textsOf((text) => `${name} ${text}`));
  const project = new InProcessProject({
    "in/a.html": "a",
    "in/b.warc": warcOf(ranged),
    "in/c.warc.gz": unsplittable(fed),
    "in/d.html": "d",
  });
  const textsFrom = async (args, input?) => {
    const { stdout } = await project.run([...args, "--format", "jsonl", ...TWO], { input });
    return jsonLines(stdout).map(({ text }) => text);
  };
  expect(await textsFrom(["in"])).toEqual(["a", ...ranged, ...fed, "d"]);
  expect(await textsFrom([], warcOf(fed))).toEqual(fed);
  expect(await textsFrom(["-", "--limit", "2"], warcOf(fed))).toEqual(fed.slice(0, 2));
});

test("the pages of a pipe that has gone silent are written while it is still open", async () => {
  const project = new InProcessProject();
  const { child } = project.start(["--format", "jsonl"], { input: '{"html":"<p>first"}\n', staysOpen: true });
  expect(JSON.parse(await once(child.stdout, "data")).text).toBe("first");
  child.stdin.write('{"html":"<p>second"}\n');
  expect(JSON.parse(await once(child.stdout, "data")).text).toBe("second");

  const input = `${JSON.stringify({ html: `<p>kept<!--${"x".repeat(70_000)}-->` })}\n`;
  const run = project.start(["-", "--out", "out"], { input, staysOpen: true });
  await expect.poll(() => project.has("out/stdin/1.txt"), { timeout: 60_000 }).toBe(true);
  run.child.kill("SIGTERM");
  expect((await run.ended).status).toBe(143);
  expect([project.tree(), project.report().documents.written]).toEqual([{ "stdin/1.txt": "kept\n" }, 1]);
});

test("a short stream needs no worker, and a long one goes on in order on them", async () => {
  const project = new InProcessProject();
  await project.extract(["-"], { input: warcOf(["a"]), out: "short" });
  expect(project.report("short").workers).toMatchObject([{ name: "main thread", documents: 1 }]);
  const texts = [..."abcd"].flatMap((round) => textsOf((text) => `${text} ${round}`));
  await project.extract(["-", "--format", "jsonl", "--workers", "2"], { input: warcOf(texts) });
  expect((await recordsIn(project, "jsonl")).map(({ text }) => text)).toEqual(texts);
  expect(project.report().workers.map(({ name }) => name)).toEqual(["worker 1", "worker 2", "main thread"]);
});

test("a pipe through which nothing comes is a failure", async () => {
  const project = new InProcessProject();
  await project.extract(["-"], { status: 1, input: "" });
  expect([project.tree(), project.errors()]).toMatchObject([{}, [{ reason: "empty-input" }]]);
});
