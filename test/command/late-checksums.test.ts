/** An archive that is compressed as a whole gives its documents before its checksum. Damage must leave no wrong text. */

import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { checkedZstd, concat, largePages, response, tarOf, zipOf } from "../archive-builders.js";
import { serve } from "../remote/web-server.js";
import { InProcessProject } from "./in-process-project.js";
import { FORMATS, textsIn } from "./outputs.js";
import { jsonLines, POOL } from "./project.js";

/** It does not compress, so that a few pages are too much to be checked before they are used. */
const NOISE = largePages(6, 800_000).map((html) => `<!--${html}-->`);
const textsOf = (word) => NOISE.map((_, number) => `${word} ${number}`);
const pagesOf = (word) => textsOf(word).map((text, number) => text + NOISE[number]);
const linesOf = (word) => concat(pagesOf(word).map((html) => `${JSON.stringify({ html })}\n`));
const recordsOf = (word) => pagesOf(word).map((html) => response(html));
const stored = (bytes) => gzipSync(bytes, { level: 0 });

/** Changes a letter in the text of the second page. */
function damaged(bytes, word) {
  const copy = Buffer.from(bytes);
  copy.write("X", copy.indexOf(`${word} 1<`));
  return copy;
}

const GOOD = stored(linesOf("good"));
const BAD = damaged(GOOD, "good");

describe.each(FORMATS)("as %s", (format) => {
  const ARGS = ["in", "--include", "*", "--format", format];

  test("a first read leaves nothing of a damaged stream, all around it, and the start of a cut one", async () => {
    const project = new InProcessProject({
      "in/a.jsonl": '{"html":"before"}',
      "in/b.jsonl.gz": concat(stored(linesOf("first")), BAD, stored(linesOf("third"))),
      "in/c.jsonl.gz": stored(linesOf("cut")).subarray(0, 2e6),
    });
    const texts = ["before", "cut 0", "cut 1", ...textsOf("first"), ...textsOf("third")];
    expect(await project.extract(ARGS, { status: 1 })).toMatchObject({ written: texts.length, failed: 2 });
    expect(await textsIn(project, format)).toEqual(texts);
    expect(project.errors()[0].message).toMatch(/checksum is wrong, so the documents .* left out \(6 had/);
  });

  test("a later read keeps the earlier text, and a good one replaces it", async () => {
    const project = new InProcessProject({ "in/a.jsonl.gz": GOOD });
    await project.extract(ARGS);
    project.write({ "in/a.jsonl.gz": BAD });
    for (const _night of [1, 2]) {
      expect(await project.extract([...ARGS, "--resume"], { status: 1 })).toMatchObject({ written: 0 });
      expect([await textsIn(project, format), project.lines("out/_changes.ndjson")]).toEqual([textsOf("good"), []]);
    }
    await project.extract([...ARGS, "--limit", "2"], { status: 1 });
    expect(await textsIn(project, format)).toEqual(textsOf("good"));
    project.write({ "in/a.jsonl.gz": stored(linesOf("new")) });
    await project.extract([...ARGS, "--resume"]);
    expect([await textsIn(project, format), project.report().changes.changed]).toEqual([textsOf("new"), 6]);
    expect(await project.extract([...ARGS, "--resume"])).toMatchObject({ unchanged: 6 });
  });

  test("so does a pipe that feeds the workers", async () => {
    const project = new InProcessProject();
    const args = ["-", "--format", format, "--workers", "2", ...POOL];
    await project.extract(args, { input: BAD, status: 1 });
    expect(project.tree()).toEqual({});
    await project.extract(args, { input: GOOD });
    await project.extract(args, { input: BAD, status: 1 });
    expect(await textsIn(project, format)).toEqual(textsOf("good"));
  });
});

const WARC = concat(recordsOf("good"));
const tarWith = (...members) => tarOf([...members, ["z.html", "after"]]);
const zipWith = (name, bytes) => zipOf([[name, bytes, { method: 0 }]]);

test.each([
  ["a.tgz", async () => stored(await tarWith(["a.warc", WARC])), []],
  ["a.warc.gz", () => stored(WARC), []],
  ["a.tar", () => tarWith(["a.html", "before"], ["a.warc.gz", stored(WARC)]), ["after", "before"]],
  ["a.zip", () => zipWith("a.warc", WARC), []],
  ["a.wacz", () => zipWith("a.warc.gz", concat(recordsOf("good").map(stored))), textsOf("good").toSpliced(1, 1)],
])("%s leaves only what a checksum has passed", async (name, build, texts) => {
  const project = new InProcessProject({ [name]: damaged(await build(), "good") });
  await project.extract([name], { status: 1 });
  expect(await textsIn(project, "txt")).toEqual(texts);
});

test("a zstd frame with a wrong checksum leaves nothing", async () => {
  const bytes = checkedZstd(linesOf("good"));
  bytes[bytes.length - 1] ^= 1;
  const project = new InProcessProject({ "a.jsonl.zst": bytes });
  await project.extract(["a.jsonl.zst"], { status: 1 });
  expect(project.tree()).toEqual({});
});

test("what a killed run wrote of a damaged stream is removed by the next", async () => {
  const project = new InProcessProject({ "a.jsonl.gz": BAD });
  const faults = [{ call: "renameSync", match: ".txt", skip: 3, effect: "SIGKILL" }];
  await project.run(["a.jsonl.gz", "--workers", "1", "--out", "out"], { faults });
  expect(await textsIn(project, "txt")).toContain("Xood 1");
  await project.extract(["a.jsonl.gz", "--resume"], { status: 1 });
  expect(project.tree()).toEqual({});
});

test("standard output cannot be taken back, and the failure says so", async () => {
  const { status, stdout, stderr } = await new InProcessProject({ "a.jsonl.gz": BAD }).run([
    "a.jsonl.gz",
    "--format",
    "jsonl",
  ]);
  expect([status, jsonLines(stdout).length, stderr]).toEqual([1, 6, expect.stringContaining("may be wrong too")]);
});

test("a damaged Content-Encoding leaves nothing, and one that is cut keeps its start", async () => {
  const files = { "/a.jsonl": BAD, "/b.jsonl": stored(linesOf("cut")).subarray(0, 2.2e6) };
  const { url } = await serve(files, () => ({ headers: { "content-encoding": "gzip" } }));
  const project = new InProcessProject();
  await project.extract([`${url}/a.jsonl`, `${url}/b.jsonl`], { status: 1 });
  const texts = await textsIn(project, "txt");
  expect([texts[0], texts.filter((text) => !text.startsWith("cut"))]).toEqual(["cut 0", []]);
});
