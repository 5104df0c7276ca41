/** The JSONL source: files as people save them, fields that pass through, and lines that fail alone. */

import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { expect, test } from "vitest";
import { JsonLineParser } from "../src/sources/json-line.js";
import { concat, entriesOf, gzipEach, outcomesOf, pages, zstd } from "./archive-builders.js";

const PAGES = ['<p class="a">naïve\t\\ 日本語 😀\u2028</p>\n', ...pages(2)];
const LINES = PAGES.map((html) => `${JSON.stringify({ html })}\n`);
const FILE = LINES.join("");
const utf16 = Buffer.from(`\ufeff${FILE.replaceAll("\n", "\r\n")}`, "utf16le");
const asciiOnly = (json) =>
  json.replace(/[^ -~\n]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);

test.each([
  ["plain", "a.jsonl", FILE],
  ["gzip", "a.jsonl.gz", gzipSync(FILE)],
  ["gzip files joined", "a.json.gz", gzipEach(LINES)],
  ["zstd", "a.ndjson.zst", zstd(FILE)],
  ["no last line end", "A.JSONL", FILE.trimEnd()],
  ["CRLF and empty lines", "a.jsonl", FILE.replaceAll("\n", "\r\n \r\n")],
  ["a byte order mark on each joined file", "a.jsonl", LINES.map((line) => `\ufeff${line}`).join("")],
  ["ASCII escapes, as Python writes", "a.jsonl", asciiOnly(FILE)],
  ["UTF-16, as PowerShell writes", "a.jsonl", utf16],
  ["big-endian UTF-16, gzipped", "a.jsonl.gz", gzipSync(Buffer.from(utf16).swap16())],
])("%s", async (_, name, bytes) => {
  expect(await outcomesOf(name, bytes)).toEqual(PAGES);
});

test("other fields keep their JSON text", async () => {
  const line =
    '{"n": 12345678901234567890 ,"body":"<p>","x":1.0e2,"__proto__":{"a":["}",-0]},"url":"https:\\/\\/a.b","date":5}';
  expect(await entriesOf("a.jsonl", `\n${line}`, { htmlField: "body" })).toEqual([
    {
      kind: "document",
      key: "2",
      outputName: "2",
      offset: 1,
      html: "<p>",
      decoded: true,
      url: "https://a.b",
      fields: [
        ["n", "12345678901234567890"],
        ["x", "1.0e2"],
        ["__proto__", '{"a":["}",-0]}'],
        ["url", '"https:\\/\\/a.b"'],
        ["date", "5"],
      ],
    },
  ]);
});

test.each([
  ['{"html":"<p>', /ends inside a string/],
  ["{", /ends inside the object/],
  ['{"html":"a",}', /expected at byte 13/],
  ['{"html":"a","score":NaN}', /not valid JSON from byte 21/],
  ['{"html":"\\x41"}', /bad escape/],
  ['{"html":"a\tb"}', /control character/],
  ['[{"html":"a"}]', /not a JSON object/],
  ['{"html":"a"}\r{"html":"b"}', /LF or CRLF/],
  [Buffer.from('{"html":"café"}', "latin1"), /not UTF-8/],
  [Buffer.from('{"html":"a"}', "utf16le"), /save the file as UTF-8/],
  ['{"html":null}', /"html" is not a string/],
  ['{"HTML":"a"}', /no field "html" among \["HTML"\].*--html-field/],
])("%s fails alone, with its line number", async (line, cause) => {
  const entries = await entriesOf("a.jsonl", concat(LINES[0], line, "\n", LINES[1]));
  expect(entries).toMatchObject([{ html: PAGES[0] }, { kind: "failure", key: "2" }, { html: PAGES[1], key: "3" }]);
  expect(entries[1].message).toMatch(/^line 2: /);
  expect(entries[1].message).toMatch(cause);
});

test("the size limit counts the page, and a huge line is passed over", async () => {
  const lines = ["\u0001".repeat(100), "a".repeat(101), "a".repeat(18 << 20), "b"].map((html) =>
    JSON.stringify({ html }),
  );
  expect(await outcomesOf("a.jsonl", lines.join("\n"), { maxBytes: 100 })).toEqual([
    "\u0001".repeat(100),
    "failure:too-large",
    "failure:too-large",
    "b",
  ]);
});

test("a cut file keeps the lines before the cut", async () => {
  expect(await entriesOf("a.jsonl.gz", gzipSync(FILE).subarray(0, -40))).toMatchObject([
    { html: PAGES[0] },
    { html: PAGES[1] },
    {
      reason: "truncated-archive",
      message: expect.stringContaining("line 3"),
      offset: Buffer.byteLength(LINES[0] + LINES[1]),
    },
  ]);
});

test("lines after a damaged gzip member get keys that no other line has", async () => {
  const members = LINES.map((line) => gzipSync(line));
  members[1][30] ^= 1;
  expect(await entriesOf("a.jsonl.gz", concat(members))).toMatchObject([
    { key: "1", html: PAGES[0] },
    { reason: "corrupt-archive", message: expect.stringContaining("line 2") },
    { key: `${members[0].length + members[1].length}+1`, html: PAGES[2] },
  ]);
});

test("an empty file is counted", async () => {
  expect(await outcomesOf("a.jsonl", "")).toEqual(["skip:empty-file"]);
});

test("an escape is read whole wherever it lies in a long page", () => {
  const parser = new JsonLineParser("html");
  for (let before = 65_520; before <= 65_540; before++) {
    const html = `${"a".repeat(before)}😀\n"é`;
    expect(parser.parse(Buffer.from(asciiOnly(JSON.stringify({ html }))), 0).html.toString()).toBe(html);
  }
});

test("the parser agrees with JSON.parse, on sound lines and on damaged ones", () => {
  const parser = new JsonLineParser("html");
  const ours = (line) => {
    const { html, fields } = parser.parse(line, 0);
    const others = Object.fromEntries(fields.map(([name, json]) => [name, JSON.parse(json)]));
    return html ? { ...others, html: html.toString() } : others;
  };
  const theirs = (line) => {
    const value = JSON.parse(line.toString());
    return typeof value.html === "string" ? { ...value, html: value.html.toWellFormed() } : value;
  };
  const attempt = (parse, line) => {
    try {
      return parse(line);
    } catch {
      return "refused";
    }
  };
  const unit = fc.oneof(fc.constantFrom(...'"\\/\n\0 ab<>é😀', "\ud800", "\udc00"), fc.string({ unit: "binary" }));
  const record = fc.record({ before: fc.jsonValue(), html: fc.string({ unit }), after: fc.jsonValue() });
  const edit = fc.option(fc.tuple(fc.nat(), fc.constantFrom("", ...'"\\{}[],: u0')), { freq: 2 });
  fc.assert(
    fc.property(record, fc.boolean(), edit, (value, ascii, change) => {
      let json = ascii ? asciiOnly(JSON.stringify(value)) : JSON.stringify(value);
      if (change) {
        const at = 1 + (change[0] % (json.length - 1));
        json = json.slice(0, at) + change[1] + json.slice(at + 1);
      }
      expect(attempt(ours, Buffer.from(json))).toEqual(attempt(theirs, Buffer.from(json)));
    }),
    { seed: 5, numRuns: 3000 },
  );
});
