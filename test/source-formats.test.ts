/** How a format is told, on a pipe too; the sample archives; and MHTML, EPUB, WACZ and Parquet. */

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { PageExtractor } from "../dist/src/extractor/page-extractor.js";
import {
  concat,
  entriesAt,
  entriesOf,
  gzipEach,
  inRanges,
  largePages,
  outcomesOf,
  page,
  pages,
  response,
  save,
  scratch,
  tarOf,
  withSource,
  zipOf,
  zstd,
} from "./archive-builders.js";
import { query } from "./duckdb.js";

const PAGES = pages(3);
const RECORDS = PAGES.map((html) => response(html));
const JSONL = PAGES.map((html) => `${JSON.stringify({ id: 1, html })}\n`).join("");
const MEMBERS = PAGES.map((html, number) => [`${number}.html`, html]);
const TAR = await tarOf(MEMBERS);
const sample = (name) => join(import.meta.dirname, "fixtures/archives", name);

let pipes = 0;
async function throughPipe(bytes, read) {
  const path = join(scratch, `pipe-${pipes++}`);
  execFileSync("mkfifo", [path]);
  const writing = writeFile(path, bytes).catch(() => {});
  const result = await read({ path, isStream: true });
  await writing;
  return result;
}

describe("first bytes", () => {
  const cases = [
    ["WARC", concat(RECORDS)],
    ["WARC, gzipped by record", gzipEach(RECORDS)],
    ["WARC, zstd", zstd(concat(RECORDS))],
    ["JSONL", JSONL],
    ["JSONL in UTF-16", Buffer.from(`\ufeff${JSONL}`, "utf16le")],
    ["JSONL, gzipped", gzipSync(JSONL)],
    ["tar", TAR],
    ["tar, zstd", zstd(TAR)],
    ["zip", zipOf(MEMBERS)],
  ];

  test.each(cases)("%s under a name that says nothing", async (_, bytes) => {
    expect(await outcomesOf("download.bin", bytes)).toEqual(PAGES);
  });

  describe.skipIf(process.platform === "win32")("on a pipe", () => {
    test.each(cases)("%s", async (_, bytes) => {
      expect(await throughPipe(bytes, entriesAt)).toEqual(await entriesOf("download.bin", bytes));
    });

    test("a large damaged archive gives what its file gives", async () => {
      const bytes = gzipEach(largePages(30, 200_000).map((html) => response(html))).fill(0, 2e6, 2.1e6);
      const entries = await throughPipe(bytes, entriesAt);
      expect(entries.filter(({ kind }) => kind === "document").length).toBeGreaterThan(27);
      expect(entries).toEqual(await entriesOf("a.warc.gz", bytes));
    });

    test("an archive's version goes by its head, for a run with an output folder", async () => {
      const versionOf = (bytes) =>
        throughPipe(bytes, (location) => withSource(location, ({ version }) => version, { out: "out" }));
      const [first, again, other] = [await versionOf(JSONL), await versionOf(JSONL), await versionOf(TAR)];
      expect([typeof first, first === again, first === other]).toEqual(["string", true, false]);
    });

    test.each(["", "plain words", "{{ title }}", PAGES[0]])("%j is a page, compressed too", async (html) => {
      for (const bytes of [html, gzipSync(html), zstd(html)]) {
        expect(await throughPipe(bytes, entriesAt)).toMatchObject([{ key: "", html }]);
      }
    });
  });

  test("a page's name settles it", async () => {
    expect(await outcomesOf("a.html", JSONL)).toEqual([JSONL]);
  });
});

describe("a file that gives no document", () => {
  const named = (name, bytes) => entriesAt({ path: save(name, bytes), isNamed: true });

  test.each([
    ["page.html.xz", Buffer.from("fd377a585a000004e6d6b446", "hex"), "unsupported-format", /compressed with xz/],
    ["a.7z", Buffer.from("377abcaf271c0004", "hex"), "unsupported-format", /7-Zip/],
    ["a.arc", "filedesc://a.arc 0.0.0.0 1996 text/plain 76\n", "unsupported-format", /ARC/],
    ["a.zip", zipOf([["a.png", "PNG"]]), "no-document", /no page \(skipped: 1 not-html\)/],
    ["a.jsonl", "\n", "no-document", /empty/],
    ["a.parquet", "", "corrupt-archive", /Parquet/],
  ])("%s is a failure when it is named", async (name, bytes, reason, message) => {
    expect((await named(name, bytes)).at(-1)).toMatchObject({
      kind: "failure",
      reason,
      message: expect.stringMatching(message),
    });
  });

  test.each(["warc", "warc.gz", "jsonl", "tar", "zip", "epub", "parquet", "mhtml"])(
    "an empty or zeroed .%s is no good read",
    async (extension) => {
      for (const size of [0, 1024, 3e6]) {
        const entries = await entriesOf(`a.${extension}`, Buffer.alloc(size));
        expect(entries[0]?.kind === "failure" || entries[0]?.key === "", `${size}`).toBe(true);
        expect(entries.some(({ kind }) => kind === "document")).toBe(false);
      }
    },
  );
});

describe("samples", () => {
  const extractor = new PageExtractor();
  const read = (name) =>
    withSource({ path: sample(name) }, async (source) => {
      const entries = [];
      for await (const entry of source.entries()) {
        entries.push({
          ...entry,
          html: undefined,
          text: entry.html && extractor.extract(entry.html, entry).toString(),
        });
      }
      return entries;
    });
  const starting = (start) => ({ text: expect.stringMatching(new RegExp(`^${start}`)) });
  const whole = { text: expect.stringContaining("Hello world"), truncated: undefined };
  const documents = (count) => Array(count).fill({ kind: "document" });

  test.each([
    ["short-length.warc", [...documents(2), { reason: "corrupt-archive" }, ...documents(8)]],
    ["short-length.warc.gz", [...documents(2), { reason: "corrupt-archive" }, ...documents(8)]],
    ["gzip-trailing-comment.warc", [whole]],
    ["gzip-trailing-nl.warc", [whole]],
    ["gzip-php-notrailer.warc", [whole]],
    ["zstd-body-cut.warc", [{ ...starting("\\w+"), truncated: "length" }]],
    ["lead-crlf.warc", [whole]],
    ["nutch-xhtml.warc", [starting("Hello")]],
    ["two-ct.warc", [starting("Привет")]],
    ["xhtml-decl.warc", [starting("Привет")]],
    ["unclosed-charset.warc.gz", documents(1)],
    ["dictionary.warc.zst", documents(20)],
    [
      "legacy-names.zip",
      [...Array(3).fill({ outputName: expect.not.stringContaining("/") }), { key: "море.html" }, { key: "目录.html" }],
    ],
    ["saved-page.mhtml", [{ key: "", text: "The café opens at nine.", url: "https://example.test/menu" }]],
  ])("%s", async (name, entries) => {
    expect(await read(name)).toMatchObject(entries);
  });
});

describe("MHTML", () => {
  const saved = readFileSync(sample("saved-page.mhtml"), "latin1");
  const html = '<html><head><meta charset="utf-8"></head><body><p>The café opens at nine.</p></body></html>';

  test.each([
    ["with bare line feeds", "a.MHT", saved.replaceAll("\r\n", "\n")],
    ["gzipped", "a.mhtml.gz", gzipSync(saved)],
    ["under another name", "download", saved],
    ["cut in a later part", "a.mhtml", saved.slice(0, -50)],
    ["in a zip file", "a.zip", zipOf([["a.mhtml", saved]])],
  ])("%s", async (_, name, bytes) => {
    expect(await outcomesOf(name, bytes)).toEqual([html]);
  });

  test("the root part is the one that is named, in Base64 too", async () => {
    const part = (id, body) =>
      `--b\nContent-ID: <${id}>\nContent-Type: text/html; charset=koi8-r\nContent-Transfer-Encoding: BASE64\n\n${btoa(body)}\n`;
    const file = `Date: Mon, 6 May 2024 10:00:00 +0200\nContent-Type: multipart/related; start="<2>"; boundary=b\n\n${part(1, "frame")}${part(2, "page")}--b--`;
    expect(await entriesOf("a.mht", file)).toMatchObject([
      { html: "page", charset: "koi8-r", date: "2024-05-06T08:00:00Z" },
    ]);
  });

  test("a page that is cut is a failure", async () => {
    expect(await outcomesOf("a.mhtml", saved.slice(0, 440))).toEqual(["failure:truncated-archive"]);
  });
});

describe("EPUB", () => {
  const item = (id, href) => `<opf:item id="${id}" href="${href}" media-type="application/xhtml+xml"/>`;
  const book = (...more) =>
    zipOf([
      ["mimetype", "application/epub+zip", { method: 0 }],
      ["META-INF/container.xml", '<container><rootfiles><rootfile full-path="OPS/book.opf"/></rootfiles></container>'],
      ["OPS/a.xhtml", PAGES[2]],
      ["OPS/nav.xhtml", "<nav>"],
      ["OPS/b & c.xml", PAGES[1]],
      ["Z.html", PAGES[0]],
      [
        "OPS/book.opf",
        `<package><manifest>${item(1, "a.xhtml")}${item(2, "b%20&amp;%20c.xml")}${item(3, "../z.html")}</manifest>
         <spine><itemref idref="3"/><itemref idref="2"/><itemref idref="1" linear="no"/></spine></package>`,
      ],
      ...more,
    ]);

  test.each(["a.epub", "download"])("%s gives its chapters in the order of the spine", async (name) => {
    const entries = await entriesOf(name, book());
    expect(entries.slice(0, 3)).toMatchObject(PAGES.map((html) => ({ html, xhtml: true })));
    expect(entries.slice(3).map(({ reason }) => reason)).toEqual(["not-html", "not-html", "not-in-spine", "not-html"]);
  });

  test("its package document may be in UTF-16, and in a folder whose name is escaped", async () => {
    const list = `\ufeff<package>${item(1, "a.xhtml")}<itemref idref="1"/></package>`;
    const bytes = zipOf([
      ["META-INF/container.xml", '<rootfile full-path="My%20book/book.opf"/>'],
      ["My book/book.opf", Buffer.from(list, "utf16le")],
      ["My book/a.xhtml", PAGES[0]],
    ]);
    expect(await outcomesOf("a.epub", bytes)).toEqual([PAGES[0], "skip:not-html", "skip:not-html"]);
  });

  test("an encrypted chapter is a failure", async () => {
    const encryption = '<encryption><enc:CipherReference URI="OPS/a.xhtml"/></encryption>';
    expect((await entriesOf("a.epub", book(["META-INF/encryption.xml", encryption])))[2].message).toMatch(/DRM/);
  });

  test("without a package document, its pages still come", async () => {
    expect(await outcomesOf("a.epub", zipOf(MEMBERS))).toEqual(["failure:corrupt-archive", ...PAGES]);
  });
});

test.each([0, 8])("WACZ gives the pages of its WARC files, with method %i", async (method) => {
  const bytes = zipOf([
    ["archive/a.warc.gz", gzipEach(RECORDS.slice(0, 2)), { method }],
    ["archive/b.warc", RECORDS[2], { method }],
    ["pages/pages.jsonl", "{}"],
  ]);
  expect(await entriesOf("a.wacz", bytes)).toMatchObject([
    { key: "archive/a.warc.gz#0", html: PAGES[0] },
    { key: `archive/a.warc.gz#${gzipSync(RECORDS[0]).length}`, html: PAGES[1] },
    { outputName: "archive/b.warc/0", html: PAGES[2] },
    { kind: "skip" },
  ]);
});

describe("Parquet, as DuckDB writes it", () => {
  const parquetOf = async (select, options = "") => {
    const path = join(scratch, "written.parquet");
    await query(`COPY (${select}) TO '${path}' (FORMAT parquet ${options})`);
    return readFileSync(path);
  };

  test.each(["snappy", "zstd", "gzip", "brotli", "uncompressed"])(
    "other columns pass through, with %s",
    async (codec) => {
      const bytes = await parquetOf(
        `SELECT 9007199254740993 AS n, '<p>é' AS html, 'https://a.b' AS url, 0.3::DECIMAL(5, 2) AS price, [1, NULL] AS list,
        {'a': 'b'} AS struct, DATE '2024-05-06' AS date, TIMESTAMP '2024-05-06 07:08:09.000001' AS seen, NULL::TEXT AS nothing`,
        `, COMPRESSION ${codec}`,
      );
      const [entry] = await entriesOf("a.parquet", bytes);
      expect(entry).toMatchObject({ key: "1", html: "<p>é", decoded: true, url: "https://a.b", date: "2024-05-06" });
      expect(Object.fromEntries(entry.fields)).toEqual({
        n: "9007199254740993",
        url: '"https://a.b"',
        price: "0.30",
        list: "[1,null]",
        struct: '{"a":"b"}',
        date: '"2024-05-06"',
        seen: '"2024-05-06T07:08:09.000001Z"',
        nothing: "null",
      });
    },
  );

  test("a decimal keeps every digit, wherever it stands", async () => {
    const long = "-12345678901234567890123.4500";
    const bytes = await parquetOf(
      `SELECT '<p>' AS html, 12345678901234567890::DECIMAL(20, 0) AS id, 1234567890123456.78::DECIMAL(18, 2) AS sum,
      -0.05::DECIMAL(4, 2) AS small, [long, NULL] AS list, [{'a': long, 'b': 1}] AS structs, MAP {'k': [long]} AS map
      FROM (SELECT '${long}'::DECIMAL(38, 4) AS long)`,
    );
    expect(Object.fromEntries((await entriesOf("a.parquet", bytes))[0].fields)).toEqual({
      id: "12345678901234567890",
      sum: "1234567890123456.78",
      small: "-0.05",
      list: `[${long},null]`,
      structs: `[{"a":${long},"b":1}]`,
      map: `{"k":[${long}]}`,
    });
  });

  test("a float stays one, and a JSON column keeps its digits on one line", async () => {
    const bytes = await parquetOf(
      `SELECT '<p>' AS html, 2::DOUBLE AS score, [1, 0.5, NULL]::FLOAT[] AS list, '{"id":\n12345678901234567890}'::JSON AS json`,
    );
    expect(Object.fromEntries((await entriesOf("a.parquet", bytes))[0].fields)).toEqual({
      score: "2.0",
      list: "[1.0,0.5,null]",
      json: '{"id": 12345678901234567890}',
    });
  });

  test("a column of bytes is not yet decoded, a null fails alone, and a missing column once", async () => {
    const bytes = await parquetOf("SELECT * FROM (VALUES ('<p>'::BLOB), (NULL), ('<b>'::BLOB)) AS pages(body)");
    expect(await entriesOf("download", bytes, { htmlField: "body" })).toMatchObject([
      { html: "<p>", decoded: false },
      { key: "2", reason: "no-html-field" },
      { html: "<b>" },
    ]);
    expect(await entriesOf("a.parquet", bytes)).toMatchObject([
      { key: "", message: expect.stringMatching(/among \["body"\]/) },
    ]);
  });

  test("it splits by row groups, and a damaged group costs only its rows", async () => {
    const bytes = await parquetOf(
      "SELECT md5(range::TEXT) AS html, range AS n FROM range(6144)",
      ", ROW_GROUP_SIZE 2048",
    );
    const middle = bytes.length >> 1;
    for (const file of [bytes, Buffer.from(bytes).fill(0xff, middle, middle + 2000)]) {
      const { ranges, entries } = await inRanges("a.parquet", file, 1000);
      expect([ranges.length, entries.length, entries.at(-1).key]).toEqual([3, file === bytes ? 6144 : 4097, "6144"]);
      expect(entries).toEqual(await entriesOf("a.parquet", file));
    }
  });
});

test("a large page streams, plain or compressed, within the limit", async () => {
  const html = page(1, 2000).repeat(1200);
  for (const [name, bytes] of [
    ["a.html", html],
    ["a.html.gz", gzipSync(html, { level: 1 })],
    ["a.html.zst", zstd(html)],
  ]) {
    expect((await outcomesOf(name, bytes))[0] === html).toBe(true);
    await expect(entriesOf(name, bytes, { maxBytes: 5e6 })).rejects.toMatchObject({ reason: "too-large" });
  }
});
