/** Ranges give what one whole read gives, and damage at random places loses only what it hit. */

import { gzipSync } from "node:zlib";
import { Encoder } from "@toondepauw/node-zstd";
import { describe, expect, test } from "vitest";
import {
  checkedZstd,
  concat,
  entriesAt,
  entriesOf,
  gzipEach,
  inRanges,
  offsetsOf,
  pages,
  randomFrom,
  response,
  save,
  tarOf,
  withSource,
  zipOf,
  zstd,
} from "./archive-builders.js";

const ROUNDS = Number(process.env.DAMAGE_ROUNDS ?? 6);
const PAGES = pages(150, 1000);
const RECORDS = PAGES.map((html) => response(html));
const LINES = PAGES.map((html) => Buffer.from(`${JSON.stringify({ html })}\n`));
const MEMBERS = PAGES.map((html, number) => [`${number % 140}${number % 3 ? ".html" : ".HTM"}`, html]);
const RANGE_BYTES = 100_000;

const cutAt = (bytes, starts) => starts.map((start, index) => bytes.subarray(start, starts[index + 1]));
const ZIP = zipOf(MEMBERS);
const zipParts = cutAt(
  ZIP,
  [...ZIP.toString("latin1").matchAll(/PK\cC\cD/g)].map(({ index }) => index),
);
const DIRECTORY_START = zipParts.at(-1).indexOf("PK\x01\x02");
const tarParts = await Promise.all(MEMBERS.map(async (member) => (await tarOf([member])).subarray(0, -1024)));

/** Each part holds one page. Where there is a checksum, no damaged page may come out. */
const ARCHIVES = [
  { name: "a.warc", parts: RECORDS, splits: true },
  { name: "a.warc.gz", parts: RECORDS.map((record) => gzipSync(record)), splits: true, isChecked: true },
  { name: "a.warc.zst", parts: RECORDS.map(checkedZstd), splits: true, isChecked: true },
  { name: "a.jsonl", parts: LINES, splits: true, sharesLineEnds: true },
  { name: "a.jsonl.gz", parts: LINES.map((line) => gzipSync(line)), isChecked: true },
  { name: "a.tar", parts: tarParts, end: Buffer.alloc(1024) },
  {
    name: "a.zip",
    parts: [...zipParts.slice(0, -1), zipParts.at(-1).subarray(0, DIRECTORY_START)],
    end: zipParts.at(-1).subarray(DIRECTORY_START),
    splits: true,
    isChecked: true,
  },
];

/** Changes, zeroes, removes or adds bytes in a few places, and says which parts were hit. */
function damaged({ parts, end = "", sharesLineEnds }, random) {
  const offsets = offsetsOf(parts);
  let bytes = concat(parts, end);
  const hit = new Set();
  const places = Array.from({ length: 1 + random(4) }, () =>
    // Headers are a small part of the bytes, and the hard part.
    random(2) ? 10 + random(bytes.length - end.length - 30_000) : offsets[1 + random(parts.length - 6)] + random(200),
  );
  let later = Infinity;
  for (const start of [...new Set(places)].sort((a, b) => b - a)) {
    const length = Math.min([1, 1, 7, 512, 4096, 20_000][random(6)], later - start);
    later = start;
    const noise = Buffer.from(Array.from({ length: Math.min(length, 600) }, () => random(256)));
    const [removed, added] = [
      [noise.length, noise],
      [length, Buffer.alloc(length)],
      [length, ""],
      [0, noise],
    ][random(4)];
    bytes = concat(bytes.subarray(0, start), added, bytes.subarray(start + removed));
    const reach = start + removed + (sharesLineEnds ? 1 : 0);
    for (const [index, offset] of offsets.entries()) {
      if (offset <= reach - (removed ? 1 : 0) && offset + parts[index].length > start) hit.add(index);
    }
  }
  return { bytes, hit };
}

describe.each(ARCHIVES)("$name", (archive) => {
  const { name, parts, end = "", splits, isChecked } = archive;

  test.runIf(splits)("splits", async () => {
    const bytes = concat(parts, end);
    const { ranges, entries } = await inRanges(name, bytes, RANGE_BYTES);
    expect(ranges.length).toBeGreaterThan(4);
    expect(ranges.slice(1).map(({ start }) => start)).toEqual(ranges.slice(0, -1).map((range) => range.end));
    expect(entries.map(({ html }) => html)).toEqual(PAGES);
    expect(entries).toEqual(await entriesOf(name, bytes));
  });

  test("damage loses only what it hit, in ranges too", { timeout: 10_000 * ROUNDS }, async () => {
    const sound = new Set(PAGES);
    for (let seed = 0; seed < ROUNDS; seed++) {
      const { bytes, hit } = damaged(archive, randomFrom(`${name} ${seed}`));
      const entries = await entriesOf(name, bytes);
      const documents = entries.filter(({ kind }) => kind === "document");
      const found = new Set(documents.map(({ html }) => html));
      const missing = PAGES.flatMap((html, index) => (found.has(html) ? [] : index));
      expect(
        missing.filter((index) => !hit.has(index)),
        `seed ${seed}`,
      ).toEqual([]);
      expect(new Set(documents.map(({ key }) => key)).size, `seed ${seed}`).toBe(documents.length);
      if (isChecked) expect(documents.filter(({ html }) => !sound.has(html)).length, `seed ${seed}`).toBe(0);
      // Without a checksum, the start of one line and the end of another may well make a sound one.
      if (isChecked ? missing.length > 0 : entries.length < PAGES.length && !archive.sharesLineEnds) {
        expect(
          entries.some(({ kind }) => kind === "failure"),
          `seed ${seed}`,
        ).toBe(true);
      }
      const ranged = splits && (await inRanges(name, bytes, RANGE_BYTES));
      if (ranged) expect(ranged.entries, `seed ${seed}`).toEqual(entries);
    }
  });
});

test.each([
  ["a.warc", (record) => record, (record) => record],
  ["a.warc.gz", (record) => gzipSync(record), (record) => gzipSync(record, { level: 0 })],
  ["a.warc.gz", (record) => gzipSync(record), (record) => gzipSync(record)],
  ["a.warc.zst", zstd, zstd],
])("a WARC file in a payload of %s is no boundary", async (name, pack, packOuter) => {
  const inner = concat(RECORDS.slice(0, 90).map(pack));
  const outer = packOuter(response(inner, { "Content-Type": "application/warc" }));
  const parts = [pack(RECORDS[0]), outer, ...RECORDS.slice(100).map(pack)];
  const { ranges, entries } = await inRanges(name, concat(parts), 20_000);
  expect(ranges.length).toBeGreaterThan(2);
  expect(offsetsOf(parts)).toEqual(expect.arrayContaining(ranges.map(({ start }) => start)));
  expect(entries.map(({ html, reason }) => html ?? reason)).toEqual([PAGES[0], "not-html", ...PAGES.slice(100)]);
});

test.each([(bytes) => bytes, zstd])("every range of a zstd file has its dictionary", async (pack) => {
  const encoder = new Encoder(3, RECORDS[0]);
  const dictionary = pack(RECORDS[0]);
  const header = Buffer.from(Uint32Array.of(0x184d2a5d, dictionary.length).buffer);
  const bytes = concat(
    header,
    dictionary,
    RECORDS.map((record) => encoder.encodeSync(record)),
  );
  const { ranges, entries } = await inRanges("a.warc.zst", bytes, RANGE_BYTES);
  expect([ranges.length > 4, entries.map(({ html }) => html)]).toEqual([true, PAGES]);
  expect(entries).toEqual(await entriesOf("a.warc.zst", bytes));
});

test("joined zip files split, with the names of one read", async () => {
  const { ranges, entries } = await inRanges("a.zip", concat(ZIP, ZIP), 3 * RANGE_BYTES);
  expect([ranges.length > 4, new Set(entries.map(({ outputName }) => outputName)).size]).toEqual([true, 300]);
  expect(entries).toEqual(await entriesOf("a.zip", concat(ZIP, ZIP)));
});

test("an archive of 10 MB gives several ranges, unless it is compressed whole or larger ones are asked for", async () => {
  const bytes = concat(Array(14).fill(gzipEach(RECORDS)));
  const path = save("large.warc.gz", bytes);
  const split = (smallest?) => withSource({ path, isNamed: true }, (source) => source.split(smallest));
  const ranges = await split();
  expect([bytes.length < 12e6, ranges.length > 3, ranges.at(-1).end]).toEqual([true, true, bytes.length]);
  expect(await split(8e6)).toBeUndefined();
  const positions = await withSource({ path }, async (source) => {
    const seen = [];
    for await (const _ of source.entries(ranges[1])) seen.push(source.position);
    return seen;
  });
  expect([positions[0] > ranges[1].start, positions.at(-1)]).toEqual([true, ranges[1].end]);

  save("large.warc.gz", gzipSync(concat(Array(4).fill(concat(RECORDS))), { level: 0 }));
  expect(await split()).toBeUndefined();
});

test("a named archive with no page is not split, so that it can fail as a whole", async () => {
  const path = save(
    "texts.warc",
    concat(Array(5).fill(concat(PAGES.map((text) => response(text, { "Content-Type": "text/plain" }))))),
  );
  expect(await withSource({ path }, (source) => source.split())).toHaveLength(3);
  expect(await withSource({ path, isNamed: true }, (source) => source.split())).toBeUndefined();
  expect((await entriesAt({ path, isNamed: true })).at(-1)).toMatchObject({
    reason: "no-document",
    message: "the file holds no page (skipped: 750 not-html)",
  });
});
