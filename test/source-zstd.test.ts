/** Zstandard: every kind of frame, whole and streamed, and damage that must be neither silent nor endless. */

import { expect, test } from "vitest";
import { collect, decompress } from "../src/storage/codecs/codecs.js";
import { ObjectWindow, readableOf } from "../src/storage/object-window.js";
import { checkedZstd, concat, page, withFlippedByte, zstd } from "./archive-builders.js";

const chunksOf = (bytes) => decompress(ObjectWindow.of(bytes));
const text = async (chunks) => (await collect(chunks, Infinity)).toString();
const hex = (digits) => Buffer.from(digits, "hex");
const LONG = page(1, 60_000);
/** Too large to be decoded in one call. */
const HUGE = page(2, 300_000);
/** From the `zstd` command, which adds a checksum. */
const CHECKED = hex("28b52ffd0458ad0000783c703e6f6e652074776f203c2f703e0100eb8a170db75080");
/** A small frame decodes rightly in any window. */
const WINDOW_SIZE_BYTE = 5;

test.each([1000, 70_000, 1 << 20])(
  "frames of every kind, in chunks of %i bytes from one reused buffer",
  async (size) => {
    const runs = "a".repeat(400_000);
    const bytes = concat(hex("502a4d1802000000ffff"), zstd(LONG), zstd(""), zstd(runs), checkedZstd(HUGE), CHECKED);
    async function* chunks() {
      const reused = Buffer.alloc(size);
      for (let at = 0; at < bytes.length; at += size) yield reused.subarray(0, bytes.copy(reused, 0, at));
    }
    const decoded = await text(decompress(new ObjectWindow(readableOf(chunks()))));
    expect(decoded === `${LONG}${runs}${HUGE}<p>one two one two one two</p>`).toBe(true);
  },
);

test("every cut and every changed byte is an error", async () => {
  const after = (bytes) => text(chunksOf(concat(CHECKED, bytes)));
  for (let at = 1; at < CHECKED.length; at++) {
    await expect(after(CHECKED.subarray(0, at)), `cut at ${at}`).rejects.toThrow(/ends inside zstd data/);
    if (at !== WINDOW_SIZE_BYTE)
      await expect(after(withFlippedByte(CHECKED, at)), `byte ${at}`).rejects.toThrow(/zstd/);
  }
});

test("a streamed frame's checksum is checked", async () => {
  const frame = checkedZstd(HUGE);
  await expect(text(chunksOf(withFlippedByte(frame, frame.length - 1)))).rejects.toThrow(/checksum/);
});

test("the blocks before a cut come out first", async () => {
  const output = chunksOf(zstd(LONG).subarray(0, -10));
  const { value } = await output.next();
  expect(value.length >= 128 << 10 && LONG.startsWith(value.toString())).toBe(true);
  await expect(text(output)).rejects.toThrow(/ends inside/);
});

test("two streams can be read at once, and one can be left early", async () => {
  const first = chunksOf(zstd(HUGE));
  const start = (await first.next()).value;
  const second = chunksOf(zstd(HUGE.toUpperCase()));
  await second.next();
  await second.return(undefined);
  expect(start + (await text(first)) === HUGE).toBe(true);
});

test("a missing dictionary and a huge window are named", async () => {
  await expect(text(chunksOf(hex("28b52ffd015807010000")))).rejects.toThrow(/dictionary/);
  await expect(text(chunksOf(hex("28b52ffd00a8")))).rejects.toThrow(/--long=31/);
});
