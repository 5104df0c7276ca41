/** Every source with every sink, through the built command, and read back by DuckDB. */

import { readdirSync } from "node:fs";
import { basename } from "node:path";
import { gzipSync } from "node:zlib";
import { beforeEach, describe, expect, test } from "vitest";
import { concat, gzipEach, response, scratch, tarOf, warcRecord, zipOf, zstd } from "./archive-builders.js";
import { InProcessProject } from "./command/in-process-project.js";
import { jsonLines, POOL } from "./command/project.js";
import { readRecords } from "./duckdb.js";

const page = (name) => `<html lang="de"><title>${name}</title><h1>Größe "${name}"</h1><pre>a\\b\t😀</pre>`;
const textOf = (name) => `Größe "${name}"\na\\b\t😀`;
const titlesIn = (file) => [`${file} 1`, `${file} 2`];

const records = (titles) => [warcRecord("warcinfo", "software: test"), ...titles.map((title) => response(page(title)))];
const lines = (titles) => titles.map((title) => `${JSON.stringify({ html: page(title) })}\n`).join("");
const members = (titles) => titles.map((title, index) => [`docs/${index}.html`, page(title)]);

const PAGES = { "a.html": Buffer.from, "b.html.gz": gzipSync, "c.html.zst": zstd };
const ARCHIVES = {
  "d.warc": (titles) => concat(records(titles)),
  "e.warc.gz": (titles) => gzipEach(records(titles)),
  "f.warc.gz": (titles) => gzipSync(concat(records(titles))),
  "g.warc.zst": (titles) => zstd(concat(records(titles))),
  "h.jsonl": lines,
  "i.jsonl.gz": (titles) => gzipSync(lines(titles)),
  "j.jsonl.zst": (titles) => zstd(lines(titles)),
  "k.tar": (titles) => tarOf(members(titles)),
  "l.tar.gz": async (titles) => gzipSync(await tarOf(members(titles))),
  "m.tar.zst": async (titles) => zstd(await tarOf(members(titles))),
  "n.zip": (titles) => zipOf(members(titles)),
};

const FILES = {};
for (const [name, pack] of Object.entries(PAGES)) FILES[name] = pack(page(name));
for (const [name, pack] of Object.entries(ARCHIVES)) FILES[name] = await pack(titlesIn(name));
const TITLES = [...Object.keys(PAGES), ...Object.keys(ARCHIVES).flatMap(titlesIn)];
const ALL = ["in", "--include", "*"];

const SINKS = [
  ["jsonl", ["--format", "jsonl"]],
  ["jsonl.gz", ["--format", "jsonl", "--compress", "gzip"]],
  ["jsonl.zst", ["--format", "jsonl", "--compress", "zstd"]],
  ["parquet", ["--format", "parquet"]],
  ["parquet", ["--format", "parquet", "--compress", "zstd"]],
];

const byTitle = (all) => all.toSorted((one, other) => one.title.localeCompare(other.title));
const recordsIn = async (project, out, extension) =>
  byTitle(await readRecords(project.path(`${out}/part-*.${extension}`)));

/** A project with the files in its folder `in`. */
const projectOf = (files) =>
  new InProcessProject(Object.fromEntries(Object.entries(files).map(([name, bytes]) => [`in/${name}`, bytes])));

function expectEveryDocument(found) {
  expect(found.map(({ title, text, lang, source }) => [title, text, lang, basename(source)])).toEqual(
    TITLES.map((title) => [title, textOf(title), "de", title.split(" ")[0]]),
  );
  expect(new Set(found.map(({ id }) => id)).size).toBe(TITLES.length);
  for (const { id, source } of found) expect(id.split("#")[0]).toBe(source);
  for (const record of found.filter(({ source }) => source.includes(".warc"))) {
    expect(record).toMatchObject({ url: "https://example.com/", date: "2024-05-18T01:58:10Z", encoding: "utf-8" });
  }
}

describe("every source", () => {
  let project: Project;
  beforeEach(() => {
    project = projectOf(FILES);
  });

  test.each(SINKS)("to %s with %j", async (extension, flags) => {
    const out = flags.join("").replaceAll("-", "");
    expect(await project.run([...ALL, "--out", out, ...POOL, ...flags])).toMatchObject({ status: 0, stdout: "" });
    expectEveryDocument(await recordsIn(project, out, extension));
    expect(project.report(out).skippedByReason).toEqual({ "warc-warcinfo": 4 });
  });

  test.each([
    ["jsonl", "jsonl.zst", "exit"],
    ["parquet", "parquet", "hang"],
  ])(
    "to %s with zstd, in a thread that replaces one that had loaded the native code",
    async (format, extension, effect) => {
      project.write({ "in/z.html": page("z") });
      const args = [...ALL, "--format", format, "--compress", "zstd", "--workers", "1", "--timeout", "5"];
      const faults = [{ call: "openSync", match: "in/z.html", effect }];
      expect(await project.extract(args, { status: 1, faults })).toMatchObject({ failed: 1 });
      expectEveryDocument(await recordsIn(project, "out", extension));
    },
  );

  test("to standard output", async () => {
    const { status, stdout } = await project.run([...ALL, "--format", "jsonl"]);
    expect(status).toBe(0);
    expectEveryDocument(byTitle(jsonLines(stdout)));
  });

  test("to .txt files", async () => {
    expect((await project.run([...ALL, "--out", "txt"])).status).toBe(0);
    expect(Object.values(project.tree("txt")).sort()).toEqual(TITLES.map((title) => `${textOf(title)}\n`));
  });

  test("to Markdown, with a selector", async () => {
    expect((await project.run([...ALL, "--out", "md", "--markdown", "--select", "h1"])).status).toBe(0);
    expect(Object.values(project.tree("md")).sort()).toEqual(TITLES.map((title) => `# Größe "${title}"\n`));
  });

  test.each(["jsonl", "parquet"])("gives the same %s parts at any number of workers", async (format) => {
    for (const workers of ["1", "4"])
      await project.run([...ALL, "--out", format + workers, "--format", format, "--workers", workers, ...POOL]);
    expectEveryDocument(await recordsIn(project, `${format}4`, format));
    expect(project.tree(`${format}4`, "hex")).toEqual(project.tree(`${format}1`, "hex"));
  });

  test.each(["txt", "jsonl", "parquet"])("in three shards at once equals one run, as %s", async (format) => {
    const [whole, split] = [`whole-${format}`, `split-${format}`];
    const runs = await Promise.all([
      project.run([...ALL, "--out", whole, "--format", format]),
      ...[0, 1, 2].map((shard) => project.run([...ALL, "--out", split, "--format", format, "--shard", `${shard}/3`])),
    ]);
    expect(runs.map(({ status }) => status)).toEqual([0, 0, 0, 0]);
    const read = (out) => (format === "txt" ? project.tree(out) : recordsIn(project, out, format));
    expect(Object.keys(await read(split))).toHaveLength(TITLES.length);
    expect(await read(split)).toEqual(await read(whole));
    const { status, documents, bytesIn, bytesOut } = project.report(whole);
    expect(project.report(split)).toMatchObject({ status, documents, bytesIn, bytesOut });
  });
});

test("a folder gives its pages and WARC files, and other archives are read when named", async () => {
  const project = projectOf(FILES);
  const titlesOf = async (...inputs) =>
    byTitle(jsonLines((await project.run([...inputs, "--format", "jsonl"])).stdout)).map(({ title }) => title);
  expect(await titlesOf("in")).toEqual(TITLES.filter((title) => /\.(html|warc)/.test(title)));
  expect(await titlesOf("in/h.jsonl", "in/n.zip")).toEqual(["h.jsonl", "n.zip"].flatMap(titlesIn));
});

test("a WARC record's charset and URL reach the extractor", async () => {
  const body = concat('<a href="/a">', Buffer.from([0xcc, 0xe8, 0xf0]), "</a>");
  const project = projectOf({ "a.warc": response(body, { "Content-Type": "text/html; charset=windows-1251" }) });
  const { stdout } = await project.run(["in", "--format", "jsonl", "--markdown", "--links"]);
  expect(JSON.parse(stdout)).toMatchObject({ text: "[Мир](https://example.com/a)", encoding: "windows-1251" });
});

test("a JSONL line's fields pass through, and a bad line fails alone", async () => {
  const input = '{"id": 12345678901234567890, "body": "<p>One", "tags": ["a"]}\n{"body": \n{"id": 2, "body": "Two"}\n';
  const args = ["in/a.jsonl", "--html-field", "body", "--format", "jsonl"];
  const { status, stdout, stderr } = await projectOf({ "a.jsonl": input }).run(args);
  expect(status).toBe(1);
  expect(stderr).toMatch(/a\.jsonl.*line 2/);
  expect(jsonLines(stdout).map(({ text }) => text)).toEqual(["One", "Two"]);
  expect(stdout).toContain(',"id":12345678901234567890,"tags":["a"]}\n');
});

test.each(["txt", "jsonl", "parquet"])("a cut archive keeps the documents before the cut, as %s", async (format) => {
  const [first, second] = titlesIn("a").map((title) => gzipSync(response(page(title))));
  const project = projectOf({ "a.warc.gz": concat(first, second.subarray(0, -20)) });
  const { status, stderr } = await project.run(["in", "--out", "out", "--format", format]);
  expect(status).toBe(1);
  expect(stderr).toMatch(new RegExp(`a\\.warc\\.gz.*offset ${first.length}`));
  const texts =
    format === "txt"
      ? Object.values(project.tree("out")).map((text) => text.trimEnd())
      : (await recordsIn(project, "out", format)).map(({ text }) => text);
  expect(texts).toEqual([textOf("a 1")]);
});

test("a member's name cannot write outside the output folder", async () => {
  const names = ["../up.html", "../../up.html", "a/../../../up.html", `${scratch}/absolute.html`];
  const project = projectOf({ "a.tar": await tarOf(names.map((name) => [name, page(name)])) });
  expect((await project.run(["in/a.tar", "--out", "out"])).status).toBe(0);
  expect(Object.values(project.tree("out")).sort()).toEqual(names.map((name) => `${textOf(name)}\n`).sort());
  expect(readdirSync(project.folder).sort()).toEqual(["in", "out"]);
});

test.each([
  ["a.warc.gz.open", gzipSync(response(page("a")))],
  ["dump.txt", lines(["a"])],
  ["a.wacz", zipOf([["archive/data.warc.gz", gzipSync(response(page("a")))]])],
])("%s is read as what it holds, when it is named or included", async (name, bytes) => {
  const project = projectOf({ [name]: bytes });
  for (const inputs of [[`in/${name}`], ["in", "--include", name]]) {
    const { status, stdout } = await project.run([...inputs, "--format", "jsonl"]);
    expect([status, jsonLines(stdout).map(({ title }) => title)]).toEqual([0, ["a"]]);
  }
});

test.each([
  ["a.arc", "filedesc://a.arc 0.0.0.0 20080430204825 text/plain 76\n", /convert it to WARC/],
  ["a.tar.bz2", "BZh91AY&SY", /compressed with bzip2/],
  ["page.html.xz", Buffer.from("fd377a585a00", "hex"), /compressed with xz/],
  ["a.zip", zipOf([["a.png", "PNG"]]), /holds no page/],
  ["a.pdf", "%PDF-1.7\n%\0\0", /pdf/i],
])("%s fails with its cause when it is named", async (name, bytes, cause) => {
  const { status, stdout, stderr } = await projectOf({ [name]: bytes }).run([`in/${name}`, "--format", "jsonl"]);
  expect([status, stdout]).toEqual([1, ""]);
  expect(stderr).toMatch(cause);
});

test("JSONL may be named .json, as Spark names it", async () => {
  const { stdout } = await projectOf({ "part-0.json": lines(["a", "b"]) }).run(["in/part-0.json", "--format", "jsonl"]);
  expect(jsonLines(stdout).map(({ title }) => title)).toEqual(["a", "b"]);
});
