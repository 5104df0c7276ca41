import { TextDecoder } from "@exodus/bytes/encoding.js";
import fc from "fast-check";
import { expect, test } from "vitest";
import { ByteBuffer } from "../../dist/src/extractor/byte-buffer.js";
import { Transcoder } from "../../dist/src/extractor/transcoder.js";
import { TARGETS } from "./feeding.js";

const ENCODINGS = "windows-1252 windows-1253 shift_jis euc-jp gbk gb18030 big5 euc-kr iso-2022-jp utf-16le".split(" ");
const settings = { seed: 1, numRuns: Number(process.env.FUZZ_RUNS ?? 500) };

// These start the characters of three and four bytes, the pairs of code points in Big5, and escapes.
const rare = fc.constantFrom([0x8f, 0xb0], [0x81, 0x30], [0x95, 0x32, 0x82, 0x36], [0x88, 0x62], [0x1b, 0x24, 0x42]);
const single = (min, max) => fc.integer({ min, max }).map((byte) => [byte]);
const chunk = fc.array(fc.oneof(single(0x20, 0x45), single(0, 0xff), single(0xa1, 0xdf), rare), { maxLength: 12 });

const cases = ENCODINGS.flatMap((encoding) => TARGETS.map((target) => [encoding, target]));

test.each(cases)("any bytes in any chunks give what the library makes of them whole: %s, %s", (encoding, target) => {
  fc.assert(
    fc.property(fc.array(chunk, { minLength: 1, maxLength: 5 }), (chunks) => {
      const transcoder = new Transcoder(encoding, target);
      const out = new ByteBuffer();
      for (const [index, bytes] of chunks.entries()) {
        transcoder.convert(Buffer.from(bytes.flat()), index === chunks.length - 1, out);
      }
      const expected = new TextDecoder(encoding, { ignoreBOM: true }).decode(Buffer.from(chunks.flat(2)));
      expect(out.toString()).toBe(expected);
      expect(transcoder.replaced).toBe(expected.includes("\ufffd"));
    }),
    settings,
  );
});
