/** The tar and zip sources: which members are pages, names that must stay safe, limits and damage. */

import { execFileSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { dirname, join, posix, win32 } from "node:path";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { MemberNames } from "../src/sources/member-names.js";
import {
  concat,
  entriesOf,
  largePages,
  outcomesOf,
  page,
  pages,
  response,
  save,
  scratch,
  tarOf,
  withFlippedByte,
  zipOf,
  zstd,
} from "./archive-builders.js";

const PAGES = pages(3);
const MEMBERS = PAGES.map((html, number) => [`site/${number}.html`, html]);
const withOptions = (options) => (members) => zipOf(members.map(([name, content]) => [name, content, options]));

describe.each([
  ["a.tar", tarOf],
  ["a.TGZ", async (members) => gzipSync(await tarOf(members))],
  ["a.tar.zst", async (members) => zstd(await tarOf(members))],
  ["a.ZIP", zipOf],
  ["stored.zip", withOptions({ method: 0 })],
  ["zstd.zip", withOptions({ method: 93 })],
  ["streamed.zip", withOptions({ flags: 8 })],
])("%s", (name, build) => {
  test("gives its pages and counts the rest", async () => {
    const long = `${"深い/".repeat(30)}é`;
    const bytes = await build([
      ["./site/", ""],
      ["./site/INDEX.HTM", PAGES[0]],
      ["site/._INDEX.HTM", "\0\x05\x16\x07"],
      ["__MACOSX/site/a.html", "\0\x05\x16\x07"],
      ["logo.png", "PNG"],
      ["manifest.json", "{}"],
      ["download.zip", ""],
      ["crawl.warc.gz", gzipSync(response(PAGES[1]))],
      [`${long}.xhtml`, PAGES[1]],
      ["b.html.gz", gzipSync(PAGES[2])],
      ["c.html.zst", zstd(PAGES[2])],
      ["empty.html", ""],
    ]);
    expect(await entriesOf(name, bytes)).toMatchObject([
      { key: "site/INDEX.HTM", outputName: "site/INDEX", html: PAGES[0], xhtml: false },
      { reason: "macos-metadata" },
      { reason: "macos-metadata" },
      { reason: "not-html", key: "logo.png" },
      { reason: "not-html" },
      { kind: "skip", reason: "nested-archive" },
      { key: "crawl.warc.gz#0", outputName: "crawl.warc.gz/0", html: PAGES[1], url: "https://example.com/" },
      { outputName: long, html: PAGES[1], xhtml: true },
      { outputName: "b", html: PAGES[2] },
      { outputName: "c", html: PAGES[2] },
      { html: "" },
    ]);
  });

  test("a page too large or damaged fails alone", async () => {
    const bytes = await build([
      ["a.html", "a".repeat(1001)],
      ["b.html", "a".repeat(3 << 20)],
      ["c.html.gz", gzipSync("a".repeat(100_000))],
      ["d.html.gz", gzipSync(PAGES[0]).subarray(0, 50)],
      ["e.html", "a".repeat(1000)],
    ]);
    expect(await outcomesOf(name, bytes, { maxBytes: 1000 })).toEqual([
      ...Array(3).fill("failure:too-large"),
      "failure:corrupt-member",
      "a".repeat(1000),
    ]);
  });

  test("a cut in a large file keeps the members before it", async () => {
    const large = largePages(5, 300_000);
    const bytes = await build(large.map((html, number) => [`${number}.html`, html]));
    const outcomes = await outcomesOf(name, bytes.subarray(0, Math.floor(bytes.length * 0.7)));
    expect(outcomes.map((html) => (large.includes(html) ? large.indexOf(html) : html))).toEqual([
      0,
      1,
      2,
      "failure:truncated-archive",
    ]);
  });

  test("an empty archive is counted, and other data is refused", async () => {
    expect(await outcomesOf(name, await build([]))).toEqual(["skip:empty-file"]);
    expect(await outcomesOf(name, "")).toEqual(["failure:truncated-archive"]);
    expect(await outcomesOf(name, page(1, 500))).toEqual(["failure:corrupt-archive"]);
  });
});

describe("tar", () => {
  test("a cut anywhere is reported, between two members too", async () => {
    const bytes = await tarOf(MEMBERS);
    for (let cut = 2048; cut < 2048 + 512 + PAGES[2].length; cut += 32) {
      expect(await entriesOf("a.tar", bytes.subarray(0, cut)), `cut at ${cut}`).toMatchObject([
        { html: PAGES[0] },
        { html: PAGES[1] },
        { reason: "truncated-archive", offset: 2048 },
      ]);
    }
  });

  test("a damaged header is reported with its offset", async () => {
    expect(await entriesOf("a.tar", withFlippedByte(await tarOf(MEMBERS), 1030))).toMatchObject([
      { html: PAGES[0] },
      { reason: "corrupt-archive", offset: 1024, message: expect.stringMatching(/to offset 2048/) },
      { html: PAGES[2] },
    ]);
  });

  test.each([1024, 1700])("zeros from byte %i on are a failure, and give no half page", async (start) => {
    const bytes = concat((await tarOf(MEMBERS)).subarray(0, start), Buffer.alloc((2 << 20) - start));
    expect(await entriesOf("a.tar", bytes)).toMatchObject([{ html: PAGES[0] }, { kind: "failure", offset: 1024 }]);
    expect(await outcomesOf("a.tar", Buffer.alloc(5e6))).toEqual(["failure:corrupt-archive"]);
  });

  test("zeros from one header to another are a failure", async () => {
    const bytes = (await tarOf([...MEMBERS, ...MEMBERS])).fill(0, 1024, 5120);
    expect(await outcomesOf("a.tar", bytes)).toEqual([PAGES[0], "failure:corrupt-archive", PAGES[2]]);
  });

  test.skipIf(process.platform !== "linux").each(["gnu", "pax", "ustar", "v7"])(
    "what GNU tar writes as %s",
    async (format) => {
      const name = format === "v7" ? "é.html" : `${"é".repeat(40)}/${"b".repeat(60)}.html`;
      mkdirSync(dirname(join(scratch, name)), { recursive: true });
      save(name, PAGES[0]);
      const tar = (blocks) => execFileSync("tar", ["-c", `--format=${format}`, "-b", blocks, "-C", scratch, name]);
      const entries = await entriesOf("a.tar", concat(tar("20"), tar("256")));
      expect(entries).toMatchObject([{ key: name, html: PAGES[0] }, { html: PAGES[0] }]);
    },
  );

  test("a wrong gzip checksum is reported, and a small file then gives no page", async () => {
    const bytes = gzipSync(await tarOf(MEMBERS));
    expect(await outcomesOf("a.tgz", withFlippedByte(bytes, bytes.length - 6))).toEqual(["failure:corrupt-archive"]);
  });

  test("links are not followed, and joined files are read to the end", async () => {
    const link = await tarOf([["a.html", "", { type: "symlink", linkname: "b.html" }]]);
    expect(await outcomesOf("a.tar", concat(link, await tarOf(MEMBERS)))).toEqual([
      "skip:link-or-special-file",
      ...PAGES,
    ]);
  });
});

describe("zip", () => {
  test.each([{}, { flags: 8 }, { flags: 8, method: 0 }])(
    "a cut anywhere keeps each whole member: %o",
    async (options) => {
      const bytes = withOptions(options)(MEMBERS);
      const ends = [...bytes.toString("latin1").matchAll(/PK(\cC\cD|\cA\cB)/g)].slice(1, 4).map(({ index }) => index);
      for (let cut = 0; cut < bytes.length; cut += 7) {
        const whole = ends.filter((end) => end <= cut);
        expect(await entriesOf("a.zip", bytes.subarray(0, cut)), `cut at ${cut}`).toMatchObject([
          ...whole.map((_, index) => ({ html: PAGES[index] })),
          { kind: "failure", offset: whole.at(-1) ?? 0 },
        ]);
      }
    },
  );

  test("damage inside the directory loses no member and doubles none", async () => {
    const bytes = zipOf(MEMBERS);
    const damaged = withFlippedByte(bytes, bytes.lastIndexOf("PK\x01\x02"));
    expect(await outcomesOf("a.zip", damaged)).toEqual([...PAGES, "failure:corrupt-archive"]);
  });

  test("files that were joined are all read, also after a program or before padding", async () => {
    const [first, second] = [zipOf(MEMBERS.slice(0, 2)), zipOf(MEMBERS.slice(2))];
    expect(await outcomesOf("a.zip", concat(first, second))).toEqual(PAGES);
    expect(await outcomesOf("a.zip", concat("#!/bin/sh\n", first, second, Buffer.alloc(900)))).toEqual(PAGES);
  });

  test("a cut file that is joined to a whole one loses only the cut member", async () => {
    const [first, second] = [zipOf(MEMBERS.slice(0, 2)), zipOf(MEMBERS.slice(2))];
    const cut = first.subarray(0, first.indexOf("PK\x01\x02") - 30);
    for (const bytes of [concat(cut, second), concat(second, cut)]) {
      const outcomes = await outcomesOf("a.zip", bytes);
      expect(outcomes.filter((html) => !html.startsWith("failure")).sort()).toEqual([PAGES[0], PAGES[2]]);
      expect(outcomes.length).toBeGreaterThan(2);
    }
  });

  test.each([{}, { flags: 8 }])("members that lost and added bytes have moved are found: %o", async (options) => {
    const all = pages(6);
    const bytes = withOptions(options)(all.map((html, number) => [`${number % 4}.html`, html]));
    const [early, late] = [60, bytes.indexOf("PK\x01\x02") - 60];
    const added = Buffer.alloc(9, "x");
    for (const damaged of [
      concat(bytes.subarray(0, early), added, bytes.subarray(early, late), bytes.subarray(late + 9)),
      concat(bytes.subarray(0, early), bytes.subarray(early + 9, late), added, bytes.subarray(late)),
    ]) {
      const lost = "failure:corrupt-member";
      expect(await outcomesOf("a.zip", damaged)).toEqual([lost, ...all.slice(1, 5), lost]);
    }
  });

  test("members past a count that has wrapped are read", async () => {
    const bytes = zipOf(MEMBERS);
    bytes.writeUInt16LE(1, bytes.length - 12);
    expect(await outcomesOf("a.zip", bytes)).toEqual(PAGES);
  });

  test("a member that cannot be read says why, and the rest go on", async () => {
    const bytes = zipOf([
      ["a.html", PAGES[0], { method: 0 }],
      ["b.html", "", { flags: 1 }],
      ["c.html", "", { method: 9 }],
      ["d.html", "a.html", { mode: 0o120777 }],
      [Buffer.from("caf\x82\\e.html", "latin1"), PAGES[1]],
    ]);
    expect(await entriesOf("a.zip", withFlippedByte(bytes, 60))).toMatchObject([
      { key: "a.html", message: expect.stringMatching(/checksum/) },
      { key: "b.html", message: expect.stringMatching(/encrypted/) },
      { key: "c.html", message: expect.stringMatching(/Deflate64/) },
      { reason: "link-or-special-file" },
      { key: "café/e.html", html: PAGES[1] },
    ]);
  });
});

describe("member names", () => {
  test.each([
    ["../../up.html", "up"],
    ["/root/a.html", "root/a"],
    ["C:\\site\\..\\a.html", "C_/site/a"],
    ["index.php?a=1\n.html", "index.php_a=1_"],
    ["a.txt/nul.html", "a.txt_/nul_"],
    ["...html", "_"],
  ])("%j is written as %j", (name, outputName) => {
    expect(new MemberNames().next(name)).toEqual({ key: name, outputName });
  });

  test("repeats are numbered", () => {
    const names = new MemberNames();
    expect(["a.html", "A.htm", "a.html", "a~2.html"].map((name) => Object.values(names.next(name)))).toEqual([
      ["a.html", "a"],
      ["A.htm", "A~2"],
      ["a.html~3", "a~3"],
      ["a~2.html", "a~2~4"],
    ]);
  });

  test("among many names, only the repeats are numbered", () => {
    const names = new MemberNames();
    const numbered = () =>
      Array.from({ length: 30_000 }, (_, number) => names.next(`${number}.html`)).filter(
        ({ key, outputName }) => key.includes("~") || outputName.includes("~"),
      ).length;
    expect([numbered(), numbered()]).toEqual([0, 30_000]);
  });

  test("any names give outputs that differ, fit and stay inside", () => {
    const names = new MemberNames();
    const outputs = new Set();
    const unit = fc.constantFrom(
      "/",
      "\\",
      "..",
      ".",
      "a",
      "A",
      "~1",
      "~20",
      "\0",
      "c:",
      "é",
      "e\u0301",
      "語".repeat(70),
    );
    fc.assert(
      fc.property(fc.string({ unit, maxLength: 30 }), (name) => {
        const { outputName } = names.next(`${name}.html`);
        expect(posix.resolve("/out", outputName)).toBe(`/out/${outputName}`);
        expect(win32.resolve("C:\\out", outputName)).toMatch(/^C:\\out\\./);
        expect(Math.max(...outputName.split("/").map((segment) => Buffer.byteLength(segment)))).toBeLessThan(220);
        const folded = outputName.normalize().toLowerCase();
        expect(outputs.has(folded)).toBe(false);
        outputs.add(folded);
      }),
      { seed: 5, numRuns: 2000 },
    );
  });
});

test("a tar member's name is UTF-8, with any other byte written in hexadecimal", async () => {
  const tar = await tarOf([["cafXX.html", PAGES[0]]]);
  const named = (...bytes) => {
    const copy = Buffer.from(tar);
    copy.set(bytes, 3);
    copy.fill(" ", 148, 156);
    const checksum = copy.subarray(0, 512).reduce((sum, byte) => sum + byte, 0);
    copy.write(checksum.toString(8).padStart(6, "0"), 148);
    return entriesOf("a.tar", copy);
  };
  expect(await named(0xc3, 0xa9)).toMatchObject([{ key: "café.html" }]);
  expect(await named(0xe9, 0x73)).toMatchObject([{ key: "caf\ufffdE9s.html", outputName: "caf\ufffdE9s" }]);
});
