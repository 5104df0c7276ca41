/** Zstandard streaming: any chunking, every kind of frame, and damage that must be neither silent nor endless. */

import { expect, test } from "vitest";
import { loadUnzstd } from "../src/sources/compression.js";
import { concat, page, withFlippedByte, zstd } from "./archive-builders.js";

const unzstd = await loadUnzstd();

const text = (chunks) => Buffer.concat([...unzstd(chunks)]).toString();
const hex = (digits) => Buffer.from(digits, "hex");
const LONG = page(1, 60_000);
/** From the `zstd` command, which adds a checksum. */
const CHECKED = hex("28b52ffd0458ad0000783c703e6f6e652074776f203c2f703e0100eb8a170db75080");
/** A small frame decodes rightly in any window. */
const WINDOW_SIZE_BYTE = 5;

test.each([1000, 70_000, 1 << 20])("frames of every kind, in chunks of %i bytes from one reused buffer", (size) => {
  const bytes = concat(hex("502a4d1802000000ffff"), zstd(LONG), zstd(""), zstd("a".repeat(400_000)), CHECKED);
  function* chunks() {
    const reused = Buffer.alloc(size);
    for (let at = 0; at < bytes.length; at += size) yield reused.subarray(0, bytes.copy(reused, 0, at));
  }
  expect(text(chunks()) === `${LONG}${"a".repeat(400_000)}<p>one two one two one two</p>`).toBe(true);
});

test("every cut and every changed byte is an error", () => {
  for (let at = 1; at < CHECKED.length; at++) {
    expect(() => text([CHECKED.subarray(0, at)]), `cut at ${at}`).toThrow(/ends inside zstd data/);
    if (at !== WINDOW_SIZE_BYTE) expect(() => text([withFlippedByte(CHECKED, at)]), `byte ${at}`).toThrow(/zstd/);
  }
});

test("the blocks before a cut come out first", () => {
  const output = unzstd([zstd(LONG).subarray(0, -10)]);
  expect(output.next().value.toString()).toBe(LONG.slice(0, 128 << 10));
  expect(() => [...output]).toThrow(/ends inside/);
});

test("two streams can be read at once, and one can be left early", () => {
  const first = unzstd([zstd(LONG)]);
  const start = first.next().value;
  const second = unzstd([zstd(page(2, 60_000))]);
  second.next();
  second.return(undefined);
  expect(concat(start, [...first]).toString() === LONG).toBe(true);
});

test("a dictionary and a huge window are named", () => {
  expect(() => text([hex("28b52ffd015807")])).toThrow(/dictionary/);
  expect(() => text([hex("28b52ffd00a8")])).toThrow(/--long=31/);
});
