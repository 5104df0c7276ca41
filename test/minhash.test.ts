/** MinHash band keys: what they ignore, how they follow similarity, and that they never change. */

import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { bandKeys } from "../dist/src/document/minhash/band-keys.js";
import { edited, prose, shareKey, similarity } from "./near-copies.js";
import { pick, seededRandom } from "./seeded-random.js";

const keysOf = (text, target?) => bandKeys(Buffer.from(text), target);
const range = (count) => [...Array(count).keys()];
const ideographs = (count, random) => range(count).map(() => String.fromCharCode(0x4e00 + random() * 3000));

test.each(["webassembly", "javascript"])("keys are stored, so as %s they are what they have always been", (target) => {
  expect(keysOf("The quick brown fox jumps over the lazy dog.", target).slice(0, 2)).toEqual([
    "167638d6c6b45429",
    "d7116eaf3bb02fe0",
  ]);
  // Every character of the basic plane, so that a Node whose Unicode would change a key fails here.
  const characters = range(0x10000).filter((code) => code < 0xd800 || code > 0xdfff);
  const digest = createHash("sha256");
  for (let start = 0; start < characters.length; start += 16) {
    digest.update(
      keysOf(String.fromCodePoint(...characters.slice(start, start + 16), 0x1f600, 0x20000), target).join(),
    );
  }
  expect(
    digest
      .update(keysOf(prose(1, 600), target).join())
      .digest("hex")
      .slice(0, 16),
  ).toBe("8d0102f88bd1e2d0");
});

test("there are 14 different keys of 16 digits, for any text", () => {
  for (const text of ["", "one", "* * *", prose(1), "again ".repeat(100_000)]) {
    expect(new Set(keysOf(text).filter((key) => /^[0-9a-f]{16}$/.test(key))).size).toBe(14);
  }
});

test("case, punctuation, spacing, accents and the values of numbers make no difference", () => {
  const plain = keysOf("the cafe on the strasse sold 1 fine cakes to 1 people οδος 한글 が");
  const dressed = "The CAFÉ — on “the”\nStraße: sold 1,250.5 ﬁne ca\u00adkes to ٣ people! ΟΔΌΣ 한글。が";
  for (const form of ["NFC", "NFD"]) expect(keysOf(dressed.normalize(form))).toEqual(plain);
  expect(keysOf("Extraordinarilylongwordinascii")).toEqual(keysOf("extraordinarilylongwordinascíi"));
});

test("a long text has the keys of its set of runs, however often they are repeated", () => {
  expect(keysOf(`${prose(1, 1)} `.repeat(2000))).toEqual(keysOf(`${prose(1, 1)} `.repeat(2)));
  expect(keysOf(`${prose(1, 400)} `.repeat(3))).toEqual(keysOf(`${prose(1, 400)} `.repeat(2)));
});

test("copies with one word in a hundred changed share a key, and unrelated texts never do", () => {
  const random = seededRandom(1);
  const texts = range(600).map((seed) => prose(seed, 4 + (seed % 30)));
  const found = texts.filter((text) => shareKey(keysOf(text), keysOf(edited(text, 0.01, random))));
  expect(found.length).toBeGreaterThanOrEqual(0.97 * texts.length);
  const small = ["", "a", "b", "a b", "b a", "12 34", "56 78", "***", "---"];
  expect(new Set([...texts, ...small].flatMap((text) => keysOf(text))).size).toBe(14 * (texts.length + small.length));
});

test("the chance of a shared key is that of 14 bands of 8 hashes", () => {
  const random = seededRandom(2);
  for (const rate of [0.02, 0.04, 0.07]) {
    let [found, expected] = [0, 0];
    for (const seed of range(300)) {
      const text = prose(seed, 12);
      const copy = edited(text, rate, random);
      found += shareKey(keysOf(text), keysOf(copy));
      expected += 1 - (1 - similarity(text, copy) ** 8) ** 14;
    }
    expect(Math.abs(found - expected) / 300).toBeLessThan(0.08);
  }
});

test("Chinese and Japanese are compared by characters", () => {
  const random = seededRandom(3);
  for (const _ of range(30)) {
    const text = ideographs(600, random).map((character) => (random() < 0.3 ? pick("のはをカナ", random) : character));
    const copy = text.map((character, at) => (at % 100 === 50 ? "変" : character));
    expect(shareKey(keysOf(text.join("")), keysOf(copy.join("")))).toBe(true);
    expect(shareKey(keysOf(text.join("")), keysOf(text.toReversed().join("")))).toBe(false);
  }
});
