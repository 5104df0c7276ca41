/** JSONL and Parquet as we write them, read back by DuckDB. */

import { mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { ByteBuffer } from "../src/extractor/byte-buffer.js";
import { appendJsonString } from "../src/extractor/json-string.js";
import { extensionOf, loadCodec } from "../src/sinks/formats.js";
import { query, readRecords } from "./duckdb.js";

const folder = mkdtempSync(join(tmpdir(), "part-encoders-"));

/** Spoils each text after it is added, as the extractor does when it reuses its buffer. */
async function encode(records, format, compression, page = {}) {
  const chunks = [];
  const options = { format, compress: compression, page };
  const codec = await loadCodec(options);
  const encoder = codec.createWriter((bytes) => chunks.push(Buffer.from(bytes)));
  for (const record of records) {
    const text = Buffer.from(record.text);
    encoder.add(codec.encode({ ...record, text }));
    text.fill(0);
  }
  const chunksBeforeEnd = chunks.length;
  encoder.end();
  const path = join(folder, `part${extensionOf(options)}`);
  const bytes = Buffer.concat(chunks);
  writeFileSync(path, bytes);
  return { path, bytes, chunksBeforeEnd };
}

const RECORDS = [
  { id: "a.html", text: 'One "quoted"\tcell\\\n\u0001日本語 😀', source: "a.html" },
  { id: "empty.html", text: "", source: "empty.html", encoding: "UTF-8" },
  {
    id: 'b "x".warc#12',
    text: "line\u2028separators\u2029and\u0085",
    source: 'b "x".warc',
    url: "https://example.com/?q=é",
    date: "2024-05-18T01:58:10Z",
    title: "A\u2028title\n",
    lang: "ja",
    encoding: "Shift_JIS",
    truncated: "length",
  },
];

describe.each(["jsonl", "parquet"].flatMap((format) => [undefined, "gzip", "zstd"].map((kind) => [format, kind])))(
  "%s, compression %s",
  (format, compression) => {
    test("DuckDB reads the same records", async () => {
      expect(await readRecords((await encode(RECORDS, format, compression)).path)).toEqual(RECORDS);
    });

    test("a part with no records is valid", async () => {
      expect(await readRecords((await encode([], format, compression)).path)).toEqual([]);
    });

    test("a large part is written as it grows, and reads back whole", async () => {
      const records = Array.from({ length: 200 }, (_, n) => ({
        id: `${n}`,
        text: `Page ${n} of many.\n`.repeat(6000),
        source: "s",
      }));
      const { path, chunksBeforeEnd } = await encode(records, format, compression);
      expect(chunksBeforeEnd).toBeGreaterThan(0);
      expect(await readRecords(path)).toEqual(records);
    });
  },
);

test.each(["jsonl", "parquet"])("%s has a typed column for each field that the options add", async (format) => {
  const full = { ...RECORDS[0], id: "b", language_score: 0.75, minhash: ["k1", "k2"] };
  const { path } = await encode([RECORDS[0], full], format, undefined, { metadata: true, minhash: true });
  const columns = "typeof(author) a, typeof(language_score) b, language_score c, minhash[2] d";
  expect(await query(`select ${columns} from '${path}' where id = ?`, "b")).toEqual([
    { a: "VARCHAR", b: "DOUBLE", c: 0.75, d: "k2" },
  ]);
});

test("a score that is a whole number is still written as a float", async () => {
  const { bytes } = await encode([{ ...RECORDS[0], language_score: 1 }], "jsonl", undefined, { metadata: true });
  expect(`${bytes}`).toContain('"language_score":1.0,');
});

test("half of a surrogate pair becomes U+FFFD, and nothing else changes", async () => {
  const fields = [["note", String.raw`["\uD83D", "\ud83d\ude00", "\\ud83d", "\udc00\ud800"]`]];
  const { path } = await encode([{ ...RECORDS[0], url: "a\udc00", fields }], "jsonl");
  expect(await query("select url, array_to_string(note, ' ') note from read_json(?)", path)).toEqual([
    { url: "a\ufffd", note: "\ufffd 😀 \\ud83d \ufffd\ufffd" },
  ]);
});

test("a string is escaped as JSON.stringify escapes it", () => {
  const piece = fc.oneof(fc.string({ unit: "binary-ascii" }), fc.string({ unit: "grapheme" }), fc.lorem());
  const property = fc.property(fc.array(piece), fc.constantFrom(1, 1, 1, 700), (pieces, repeats) => {
    const text = pieces.join("").repeat(repeats);
    const target = new ByteBuffer();
    appendJsonString(target, Buffer.from(text));
    return target.toString() === JSON.stringify(text);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test("no reader finds a line's end inside a record", async () => {
  const { bytes } = await encode(RECORDS, "jsonl");
  expect(bytes.toString().split(/[\n\r\v\f\x1c-\x1e\u0085\u2028\u2029]/)).toHaveLength(RECORDS.length + 1);
});

describe("the fields of a JSONL line", () => {
  const base = { id: "a.jsonl#1", text: "new", source: "a.jsonl" };
  const lineOf = async (record) => (await encode([{ ...base, ...record }], "jsonl")).bytes.toString();
  const fields = [
    ["n", "12345678901234567890"],
    ['a"b', '{"x": [1.0, null]}'],
  ];

  test("pass through as they were written", async () => {
    expect(await lineOf({ fields })).toBe(
      '{"id":"a.jsonl#1","text":"new","source":"a.jsonl","url":"","date":"","title":"","lang":"","encoding":"",' +
        '"truncated":"","n":12345678901234567890,"a\\"b":{"x": [1.0, null]}}\n',
    );
  });

  test("keep their names, but for text, and nothing is lost or doubled", async () => {
    const input = { id: 7, extracted_id: 8, text: "old", input_text: "older", url: "u", title: "theirs" };
    const fields = Object.entries(input).map(([name, value]) => [name, JSON.stringify(value)]);
    expect(await lineOf({ url: "u", title: "ours", fields })).toBe(
      '{"extracted_extracted_id":"a.jsonl#1","text":"new","source":"a.jsonl","date":"","extracted_title":"ours",' +
        '"lang":"","encoding":"","truncated":"",' +
        '"id":7,"extracted_id":8,"input_input_text":"old","input_text":"older","url":"u","title":"theirs"}\n',
    );
  });

  test("are one JSON column in Parquet", async () => {
    const { path } = await encode([{ ...base, fields }], "parquet");
    expect(await query("select fields from read_parquet(?)", path)).toEqual([
      { fields: '{"n":12345678901234567890,"a\\"b":{"x": [1.0, null]}}' },
    ]);
  });
});
