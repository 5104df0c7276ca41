/** The WARC source: layouts, record types, HTTP bodies as crawlers store them, damage, and a second reader. */

import { brotliCompressSync, deflateRawSync, deflateSync, gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { WARCParser } from "warcio";
import {
  concat,
  entriesOf,
  gzipEach,
  http,
  largePages,
  offsetsOf,
  outcomesOf,
  page,
  pages,
  response,
  warcRecord,
  withFlippedByte,
  zstd,
} from "./archive-builders.js";

const PAGE = page(1);
const PAGES = pages(4);
const RECORDS = PAGES.map((html) => response(html));
const only = async (record, options?) => (await entriesOf("a.warc", record, options))[0];

function chunked(body, size = 50) {
  const bytes = Buffer.from(body);
  const parts = [];
  for (let at = 0; at < bytes.length; at += size) {
    const part = bytes.subarray(at, at + size);
    parts.push(`${part.length.toString(16).toUpperCase()}${at === 0 ? ";name=value" : ""}\r\n`, part, "\r\n");
  }
  return concat(parts, "0\r\nExpires: never\r\n\r\n");
}

function namedGzip(record) {
  const member = gzipSync(record);
  member[3] = 4 | 8 | 16;
  return concat(member.subarray(0, 10), "\x04\0sl\0\0", "a.warc\0", "a comment\0", member.subarray(10));
}

describe("layouts", () => {
  const whole = concat(RECORDS);
  test.each([
    ["plain", "a.warc", whole],
    ["gzipped by record", "a.warc.gz", gzipEach(RECORDS)],
    ["gzipped whole", "a.warc.gz", gzipSync(whole)],
    ["gzipped in members that ignore records", "a.warc.gz", gzipEach(whole.toString().match(/.{1,7}/gs))],
    ["gzipped with every optional field", "a.warc.gz", concat(RECORDS.map(namedGzip))],
    ["gzipped and padded", "a.warc.gz", concat(gzipEach(RECORDS), Buffer.alloc(700))],
    ["zstd by record", "a.warc.zst", concat(RECORDS.map(zstd))],
    ["unpacked by a browser that kept the name", "A.WARC.GZ", whole],
    ["with a byte order mark", "a.warc", concat("\ufeff", whole)],
    ["without the last line ends", "a.warc", whole.subarray(0, -4)],
    [
      "0.18 with bare LF",
      "a.warc",
      concat(
        PAGES.map((html) => warcRecord("response", http(html, {}, { eol: "\n" }), {}, { version: "0.18", eol: "\n" })),
      ),
    ],
  ])("%s", async (_, name, bytes) => {
    const entries = await entriesOf(name, bytes);
    expect(entries.map((entry) => entry.html)).toEqual(PAGES);
    expect(new Set(entries.map((entry) => entry.key)).size).toBe(PAGES.length);
  });

  test("a zstd file's keys are offsets of frames, or else count the decompressed bytes", async () => {
    const keysOf = async (bytes) => (await entriesOf("a.warc.zst", bytes)).map(({ key }) => Number(key));
    expect(await keysOf(concat(RECORDS.map(zstd)))).toEqual(offsetsOf(RECORDS.map(zstd)));
    expect(await keysOf(zstd(whole))).toEqual(offsetsOf(RECORDS));
    expect(await keysOf(concat(zstd(whole.subarray(0, 900)), zstd(whole.subarray(900))))).toEqual(offsetsOf(RECORDS));
  });

  test("what only looks like the start of a gzip member does not move the offsets", async () => {
    const bodies = ["\x01\0\0\0", "\0\0\0\0", "text"].map((before) => concat(before, gzipSync(PAGE)));
    const members = bodies.flatMap((body) =>
      [RECORDS[0], response(body)].map((record) => gzipSync(record, { level: 0 })),
    );
    for (let start = 0; start < members.length; start += 2) {
      const some = [...members.slice(start, start + 2), members[0], members[0]];
      expect((await entriesOf("a.warc.gz", concat(some))).map(({ key }) => Number(key))).toEqual(offsetsOf(some));
    }
  });

  test("offsets stay exact after a record too large to inflate in one call", async () => {
    const video = response(Buffer.alloc(17 << 20), { "Content-Type": "video/mp4" });
    const members = [RECORDS[0], video, RECORDS[1]].map((record) => gzipSync(record));
    const entries = await entriesOf("a.warc.gz", concat(members));
    expect(entries.map((entry) => entry.html ?? entry.reason)).toEqual([PAGES[0], "not-html", PAGES[1]]);
    expect(entries.map((entry) => entry.offset)).toEqual(offsetsOf(members));
  });

  test.each([concat, gzipEach, (records) => gzipSync(concat(records))])(
    "records span the read buffers",
    async (join) => {
      const large = largePages(12, 600_000);
      const found = await outcomesOf("a.warc", join(large.map((html) => response(html))));
      expect(found.map((html, index) => html === large[index])).toEqual(large.map(() => true));
    },
  );

  test.each([concat, gzipEach])("warcio finds the same pages at the same offsets", async (join) => {
    const bytes = join([
      response(PAGES[0], {}, { "WARC-Target-URI": "https://example.com/a?b=c" }),
      response(gzipSync(PAGES[1]), { "Content-Encoding": "gzip" }),
      response(chunked(PAGES[2]).toString().replace(";name=value", "").replace("Expires: never\r\n", ""), {
        "Transfer-Encoding": "chunked",
      }),
      warcRecord("resource", PAGES[3], { "Content-Type": "text/html" }),
    ]);
    const parser = new WARCParser([bytes]);
    const theirs = [];
    for await (const record of parser) {
      const html = await record.contentText();
      theirs.push({ html, url: record.warcTargetURI, date: record.warcDate, offset: parser.offset });
    }
    expect(theirs).toHaveLength(4);
    expect(await entriesOf("a.warc", bytes)).toMatchObject(theirs);
  });
});

describe("records", () => {
  test("a page has its URL, date, charset and kind", async () => {
    const type = { "Content-Type": 'Application/XHTML+XML; Charset="Shift_JIS"' };
    expect(await only(response(PAGE, type, { "WARC-Target-URI": "<https://例え.jp/é>" }))).toMatchObject({
      url: "https://例え.jp/é",
      date: "2024-05-18T01:58:10Z",
      warcId: expect.stringMatching(/^<urn:example:\d+>$/),
      charset: "Shift_JIS",
      xhtml: true,
    });
  });

  test("field names have no case, and a field may be folded", async () => {
    const record = response(PAGE, { "Content-Type": "text/html;\r\n\tcharset=koi8-r" }).toString();
    expect(await only(record.replace("WARC-Type", "warc-TYPE"))).toMatchObject({ html: PAGE, charset: "koi8-r" });
  });

  const untyped = { "Content-Type": undefined };
  test.each([
    ["a request", warcRecord("request", "GET / HTTP/1.1\r\n\r\n"), "skip:warc-request"],
    ["a revisit", warcRecord("revisit", http("")), "skip:warc-revisit"],
    ["an unknown type", warcRecord("future", ""), "skip:warc-other"],
    ["an error page", warcRecord("response", http(PAGE, {}, { status: "404 Not Found" })), "skip:http-4xx"],
    [
      "a redirect whose headers do not end",
      warcRecord("response", "HTTP/1.0 302 Found\r\nLocation: /\r\n"),
      "skip:http-3xx",
    ],
    ["an image", response("GIF89a", { "Content-Type": "image/gif" }), "skip:not-html"],
    ["a DNS answer", warcRecord("response", "example.com. 1 IN A", { "Content-Type": "text/dns" }), "skip:not-html"],
    ["an untyped page", response(PAGE, untyped), PAGE],
    ["untyped text", response("words", untyped), "skip:not-html"],
    [
      "a page typed by the crawler",
      response("words", untyped, { "WARC-Identified-Payload-Type": "text/html" }),
      "words",
    ],
    ["two types, of which the last counts", response(PAGE, { "content-type": "image/gif" }), "skip:not-html"],
    [
      "blank lines before an error's status",
      warcRecord("response", concat("\n\n", http(PAGE, {}, { status: "500" }))),
      "skip:http-5xx",
    ],
    ["untyped XML", response('<?xml version="1.0"?><!-- a --><rss>', untyped), "skip:not-html"],
    ["HTTP/0.9", warcRecord("response", PAGE), PAGE],
    ["a status without a phrase", warcRecord("response", http(PAGE, {}, { status: "200" })), PAGE],
    ["100 Continue first", warcRecord("response", concat("HTTP/1.1 100 Continue\r\n\r\n", http(PAGE))), PAGE],
    ["an empty page", response(""), ""],
    ["a page about WARC", response(RECORDS[0]), RECORDS[0].toString()],
    ["a bad status line", warcRecord("response", "HTTP/1.1 OK\r\n\r\n<p>"), "failure:bad-http-header"],
    ["headers that do not end", warcRecord("response", "HTTP/1.1 200 OK\r\nA: b"), "failure:bad-http-header"],
  ])("%s", async (_, record, outcome) => {
    expect(await outcomesOf("a.warc", concat(record, RECORDS[0]))).toEqual([outcome, PAGES[0]]);
  });
});

describe("bodies", () => {
  const inChunks = { "Transfer-Encoding": "chunked" };
  const coded = (coding) => ({ "Content-Encoding": coding });
  test.each([
    ["chunked", chunked(PAGE), inChunks],
    ["gzip", gzipSync(PAGE), coded("x-gzip")],
    ["Brotli", brotliCompressSync(PAGE), coded("BR")],
    ["zstd", zstd(PAGE), coded("zstd")],
    ["deflate", deflateSync(PAGE), coded("deflate")],
    ["deflate without its wrapper", deflateRawSync(PAGE), coded("deflate")],
    ["gzip in chunks", chunked(gzipSync(PAGE)), { ...inChunks, ...coded("gzip") }],
    ["two codings", brotliCompressSync(gzipSync(PAGE)), coded("gzip, br")],
    ["gzip with a wrong footer", concat(gzipSync(PAGE).subarray(0, -8), "12345678\n"), coded("gzip")],
    ["gzip with no footer", gzipSync(PAGE).subarray(0, -8), coded("gzip")],
    ["gzip in two members", concat(gzipEach([PAGE.slice(0, 9), PAGE.slice(9)]), "\n"), coded("gzip")],
    ["zstd and a comment", concat(zstd(PAGE), "<!-- cached -->"), coded("zstd")],
    ["deflate and a comment", concat(deflateSync(PAGE), "<!-- cached -->"), coded("deflate")],
    ["gzip that no header admits to", gzipSync(PAGE), {}],
    ["gzip that is no longer in chunks", gzipSync(PAGE), { ...inChunks, ...coded("gzip") }],
  ])("%s", async (_, body, headers) => {
    expect(await only(response(body, headers))).toMatchObject({ html: PAGE, truncated: undefined });
  });

  test.each(["gzip", "br", "deflate", "zstd", "utf-8"])("a decoded body that still claims %s", async (coding) => {
    const openings = ["\ufeff", "\r\n", "12\n", ...Array.from({ length: 95 }, (_, at) => String.fromCharCode(32 + at))];
    const bodies = openings.map((opening) => opening + PAGE);
    const records = bodies.map((body) => response(body, { ...inChunks, ...coded(coding) }));
    expect(await outcomesOf("a.warc", concat(records))).toEqual(bodies);
  });

  const long = page(2, 2000);
  test.each([
    ["chunked", chunked(long), inChunks],
    ["gzip", gzipSync(long), coded("gzip")],
    ["Brotli", brotliCompressSync(long), coded("br")],
  ])("a %s body that the crawler cut gives its start, and says so", async (_, body, headers) => {
    const { html, truncated } = await only(response(body.subarray(0, 4000), headers));
    expect(html.length).toBeGreaterThan(3000);
    expect([long.startsWith(html), truncated]).toEqual([true, "body cut short"]);
  });

  test.each([
    ["gzip", withFlippedByte(gzipSync(PAGE), 100), coded("gzip")],
    ["Brotli", Buffer.from([0x11, 0, 1, 2, 3, 4]), coded("br")],
    ["chunked", "3\r\n<p>\r\n2\r\nab\r\nnot a size\r\n", inChunks],
  ])("a damaged %s body fails alone", async (_, body, headers) => {
    const bytes = concat(response(body, headers), RECORDS[0]);
    expect(await outcomesOf("a.warc", bytes)).toEqual(["failure:bad-http-body", PAGES[0]]);
  });

  test("a changed byte in a gzip body never gives a changed page as a whole one", async () => {
    const body = gzipSync(PAGE);
    const records = Array.from({ length: body.length - 10 }, (_, at) =>
      response(withFlippedByte(body, 10 + at), coded("gzip")),
    );
    const entries = await entriesOf("a.warc", concat(records));
    expect(entries.filter(({ html = PAGE, truncated }) => html !== PAGE && !truncated)).toEqual([]);
  });

  test("nor does gzip data that ends before its trailer, or inside it", async () => {
    const trailer = gzipSync(PAGE).subarray(-8);
    const changed = gzipSync(`${PAGE}x`).subarray(0, -8);
    for (const rest of [concat("abc", trailer), trailer.subarray(2)]) {
      expect(await outcomesOf("a.warc", response(concat(changed, rest), coded("gzip")))).toEqual([
        "failure:bad-http-body",
      ]);
    }
  });

  test("the size limit counts the decoded page", async () => {
    const [fits, over] = ["a".repeat(1000), "a".repeat(1001)];
    const bytes = concat(
      response(over),
      response("a".repeat(100_000)),
      response(gzipSync(over), coded("gzip")),
      response(brotliCompressSync(over), coded("br")),
      response(zstd(over), coded("zstd")),
      response(chunked(fits), inChunks),
    );
    expect(await outcomesOf("a.warc", bytes, { maxBytes: 1000 })).toEqual([
      ...Array(5).fill("failure:too-large"),
      fits,
    ]);
  });
});

describe("damage", () => {
  const members = RECORDS.map((record) => gzipSync(record));

  test.each([
    ["plain", RECORDS, 4],
    ["gzipped", members, 0],
  ])("a %s file cut anywhere in a record keeps those before it, and names its offset", async (_, parts, spare) => {
    const [, , start, end] = offsetsOf(parts);
    for (let cut = start + 1; cut < end - spare; cut++) {
      expect(await entriesOf("a.warc", concat(parts).subarray(0, cut)), `cut at ${cut}`).toMatchObject([
        { html: PAGES[0] },
        { html: PAGES[1] },
        { reason: "truncated-archive", offset: start },
      ]);
    }
  });

  test("a changed byte in a gzip member never gives a changed page", async () => {
    const [, , start, end] = offsetsOf(members);
    for (let position = start + 10; position < end; position++) {
      const entries = await entriesOf("a.warc.gz", withFlippedByte(concat(members), position));
      // The last byte of deflate data has bits that mean nothing.
      if (position === end - 9 && entries[2].html === PAGES[2]) continue;
      expect(entries, `byte ${position}`).toMatchObject([
        { html: PAGES[0] },
        { html: PAGES[1] },
        { kind: "failure", offset: start },
        { html: PAGES[3], offset: end },
      ]);
    }
  });

  test("a file gzipped whole and cut keeps the records before the cut", async () => {
    const outcomes = await outcomesOf("a.warc.gz", gzipSync(concat(RECORDS)).subarray(0, -60));
    expect(outcomes).toEqual([...PAGES.slice(0, 3), "failure:truncated-archive"]);
  });

  test.each([
    ["a length too short", response(PAGE, {}, { "Content-Length": 100 }), /Content-Length says/],
    ["a length too long", response(PAGE, {}, { "Content-Length": http(PAGE).length + 30 }), /Content-Length says/],
    ["no length", response(PAGE, {}, { "Content-Length": undefined }), /no valid Content-Length/],
    ["other data", "<html>", /no WARC record starts here/],
    ["a header without end", `WARC/1.0\r\n${"a".repeat(2 << 20)}`, /header does not end/],
  ])("%s is named", async (_, bad, message) => {
    expect(await entriesOf("a.warc", concat(RECORDS[0], bad, RECORDS[1]))).toMatchObject([
      { html: PAGES[0] },
      { reason: "corrupt-archive", offset: RECORDS[0].length, message: expect.stringMatching(message) },
      { html: PAGES[1] },
    ]);
  });

  test.each([
    ["plain", concat, [-7, -2, -1, 5, 9]],
    ["gzipped", gzipEach, [-200, -1, 5, 300, 1e4]],
    ["zstd", (records) => concat(records.map(zstd)), [-200, -1, 5, 300, 1e4]],
  ])("a %s record whose length is miscounted gives its page, and the fault is named", async (_, join, slips) => {
    for (const slip of slips) {
      const bad = response(PAGE, {}, { "Content-Length": http(PAGE).length + slip });
      const outcomes = await outcomesOf("a.warc", join([RECORDS[0], bad, RECORDS[2], bad]));
      const failure = "failure:corrupt-archive";
      expect(outcomes, `${slip}`).toEqual([PAGES[0], PAGE, failure, PAGES[2], PAGE, failure]);
    }
  });

  test.each([concat, gzipEach])("a length of terabytes costs one record", async (join) => {
    const bad = response(PAGE, {}, { "Content-Length": 1e13 });
    expect((await outcomesOf("a.warc", join([RECORDS[0], bad, RECORDS[2], RECORDS[3]]))).slice(-3)).toEqual([
      "failure:corrupt-archive",
      ...PAGES.slice(2),
    ]);
  });

  test.each([
    ["plain", RECORDS],
    ["gzipped", members],
    ["zstd", RECORDS.map(zstd)],
  ])("zeros in a %s file are a failure, at its end and inside it", async (_, parts) => {
    const zeros = Buffer.alloc(3 << 20);
    for (const kept of [0, 200]) {
      const start = concat(parts[0], parts[1].subarray(0, kept), zeros);
      const lost = { kind: "failure", offset: parts[0].length };
      expect(await entriesOf("a.warc", start)).toMatchObject([{ html: PAGES[0] }, lost]);
      expect(await entriesOf("a.warc", concat(start, parts[3]))).toMatchObject([
        { html: PAGES[0] },
        lost,
        { html: PAGES[3] },
      ]);
    }
    expect((await only(zeros)).message).toMatch(/3145728 zero bytes/);
  });

  describe("records in a payload are not taken for the file's own", () => {
    const inner = pages(60, 300).map((html) => response(`inner ${html}`));
    const type = { "Content-Type": "application/octet-stream" };
    const around = (outer, join = concat) => join([RECORDS[0], outer, RECORDS[1]]);
    const lost = [PAGES[0], "failure:corrupt-archive", PAGES[1]];

    test.each([-3000, 3000])("a length off by %i", async (slip) => {
      const length = http(concat(inner), type).length + slip;
      expect(await outcomesOf("a.warc", around(response(concat(inner), type, { "Content-Length": length })))).toEqual(
        lost,
      );
    });

    test("a lost header", async () => {
      expect(await outcomesOf("a.warc", around(response(concat(inner), type).fill(0, 0, 9000)))).toEqual(lost);
    });

    test("a page that quotes one", async () => {
      const html = `<pre>${inner[0]}</pre>`;
      const outer = response(html, {}, { "Content-Length": http(html).length - 1 });
      expect(await outcomesOf("a.warc", around(outer))).toEqual([PAGES[0], html, ...lost.slice(1)]);
    });

    const stored = gzipSync(response(gzipEach(inner), type), { level: 0 });
    test.each([0, 3, 400, 30_000, 100_000, stored.length - 6])("a gzip member, damaged at byte %i", async (at) => {
      expect(await outcomesOf("a.warc.gz", concat(members[0], withFlippedByte(stored, at), members[1]))).toEqual(lost);
    });

    test.each([
      [RECORDS[0], response(concat(inner), type)],
      [members[0], stored],
    ])("a cut", async (first, outer) => {
      for (const cut of [20_000, 90_000]) {
        expect(await outcomesOf("a.warc", concat(first, outer.subarray(0, cut)))).toEqual([
          PAGES[0],
          "failure:truncated-archive",
        ]);
      }
    });
  });

  test("an empty file and another compression are named", async () => {
    expect((await only("")).message).toMatch(/no WARC record/);
    expect((await only("BZh91AY&SY")).message).toMatch(/bzip2/);
  });
});

test("a plain body shorter than its Content-Length is marked as truncated", async () => {
  const stating = (extra, headers = {}) => response("<p>a", { "Content-Length": 4 + extra, ...headers });
  const entries = await entriesOf(
    "a.warc",
    concat(stating(1), stating(0), stating(-1), stating(20, { "Content-Encoding": "gzip" })),
  );
  expect(entries.map(({ truncated }) => truncated)).toEqual(["body cut short", undefined, undefined, undefined]);
});
