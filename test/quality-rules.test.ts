/** The quality rules and their tokenizer, on both builds of the core. */

import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { readInCore } from "../dist/src/document/core-text.js";
import { brokenRule } from "../dist/src/document/quality/broken-rule.js";
import { RULES } from "../dist/src/document/quality/rules.js";
import { Count } from "../src/core/quality/count.js";
import { prose } from "./near-copies.js";

const TARGETS = ["webassembly", "javascript"];
const GOOD = prose(1, 8);
const LINES = GOOD.split("\n");
const times = (count, make, separator = "\n") => Array.from({ length: count }, (_, at) => make(at)).join(separator);
/** A different word for each number, of two letters and the stem. */
const word = (number, stem = "qu") =>
  stem + String.fromCharCode(97 + (number % 26), 97 + (Math.floor(number / 26) % 26));
const filler = (count, from = 0, stem = "qu") => times(count, (at) => word(from + at, stem), " ");
const twice = (length) => times(24, (at) => `${filler(length, at * length, "ru")} ${filler(2, 2 * at)}`, " ");
const repeatedRuns = (length, others) =>
  `${twice(length)} ${times(24, (at) => `${filler(length, at * length, "ru")} ${filler(others, at * others, "za")}`, " ")}`;

function verdict(text, { group = "", target = "webassembly", isEnglish = true } = {}) {
  const rules = RULES.filter(({ name }) => name.startsWith(group));
  return brokenRule(Buffer.from(text), rules, () => isEnglish, target)?.name;
}

function counts(text, wanted, target = "webassembly") {
  return readInCore(Buffer.from(text), target, ({ tokenizeText, countInText }) => {
    tokenizeText();
    return wanted.map((what) => countInText(...[what, 0].flat()));
  });
}

const BREAKS = {
  "repetition:empty": "",
  "repetition:dup_para_frac": `${GOOD}${"\n\nMore".repeat(3)}`,
  "repetition:dup_para_char_frac": `${GOOD}\n\na\n\nb\n\nc\n\n${GOOD}`,
  "repetition:dup_line_frac": `${GOOD}${"\nMore".repeat(6)}`,
  "repetition:dup_line_char_frac": `${GOOD}\n${LINES.slice(0, 3).join("\n")}`,
  "repetition:top_2_gram": times(40, (at) => `cheap tickets ${word(at)}`, " "),
  "repetition:top_3_gram": times(20, (at) => `buy our tickets ${filler(11, at * 11)}`, " "),
  "repetition:top_4_gram": times(20, (at) => `buy our new tickets ${filler(16, at * 16)}`, " "),
  "repetition:duplicated_5_n_grams": repeatedRuns(5, 2),
  "repetition:duplicated_6_n_grams": repeatedRuns(6, 18),
  "repetition:duplicated_7_n_grams": repeatedRuns(7, 25),
  "repetition:duplicated_8_n_grams": `${repeatedRuns(8, 26)} ${filler(170, 0, "ko")}`,
  "repetition:duplicated_9_n_grams": `${repeatedRuns(9, 26)} ${filler(400, 0, "ko")}`,
  "repetition:duplicated_10_n_grams": `${repeatedRuns(10, 26)} ${filler(670, 0, "ko")}`,
  "gopher:gopher_short_doc": `the of ${filler(47)}.`,
  "gopher:gopher_long_doc": "word ".repeat(100_001),
  "gopher:gopher_below_avg_threshold": filler(60, 0, ""),
  "gopher:gopher_above_avg_threshold": filler(60, 0, "wordiness"),
  "gopher:gopher_too_many_hashes": `${filler(60)} ${filler(9, 0, "#tag")}`,
  "gopher:gopher_too_many_ellipsis": `${"well... so… ".repeat(5)}${filler(60)}`,
  "gopher:gopher_too_many_bullets": LINES.map((line, at) => `${at % 2 ? "-" : " •"} ${line}`).join("\n"),
  "gopher:gopher_too_many_end_ellipsis": `${LINES[0]}..\n${LINES[1]}… \n${LINES.slice(2, 6).join("\n")}`,
  "gopher:gopher_below_alpha_threshold": `${filler(60)} ${"1234 ".repeat(16)}`,
  "gopher:gopher_enough_stop_words": `the the The Of ${filler(60)}`,
  "c4:lorem_ipsum": `${GOOD}\nLorem IPSUM dolor sit {amet}`,
  "c4:curly_bracket": `${GOOD}\nif (x) { y }`,
  "c4:too_few_sentences": "One is here. Two is here! Mr. Lee is third?\nFour is here\nToo short.\nWe use cookies. Yes.",
  "fineweb:empty": " \n",
  "fineweb:line_punct_ratio": GOOD.replaceAll(".", ","),
  "fineweb:short_line_ratio": `${LINES[0]}\n${times(3, (at) => `${filler(6, at * 6)}.`)}`,
  "fineweb:char_dup_ratio": `${GOOD}${"\nShare this page with a friend.".repeat(2)}`,
  "fineweb:list_ratio": times(9, (at) => `${word(at, "long".repeat(8))}.`),
};

describe.each(TARGETS)("as %s", (target) => {
  test("each rule drops a text made to break it, and none drops plain prose", () => {
    const found = RULES.map(({ name, group }) => verdict(BREAKS[name], { group, target }));
    expect(found).toEqual(RULES.map(({ name }) => name));
    expect(verdict(GOOD, { target })).toBeUndefined();
  });

  // Cut by spaCy 3.8's English tokenizer.
  test.each([
    "do|n't I|’ll can|not gon|na it|'s Anna|'s dogs|'",
    "end|. Mr. U.S. J. NASA|. e.g. (|e.g.|, 3.5 p.m. No|. a.",
    "“|quoted|,|” (|[|nested|]|)|! wait|...|what so|… ..",
    "well|-|known 1990|-|95 COVID-19 x|--|y this|—|that and/or yes|/|no a|,|b 1,000 end|.|Next",
    "$|5 US$|10 5|€ 10|km 3|pm 50|% +|x +1 2|+|2 #|tag @name C++ :) 👍|👍|ok",
    "https://example.com/a-b/c?d=e-f me@my-site.org (|www.example.com/x-y|)|. 10:30",
    "Größe|, naïve|. Привет|, мир|! 東京|。",
  ])("tokens: %s", (cut) => {
    for (const chunk of cut.split(" ")) {
      const tokens = chunk.split("|");
      const expected = [tokens.length, tokens.filter((token) => /\p{L}/u.test(token)).length];
      expect(counts(tokens.join(""), [Count.Tokens, Count.TokensWithLetter], target), chunk).toEqual(expected);
    }
  });
});

test("a value that is exactly the threshold breaks no rule", () => {
  expect(verdict(`the of ${filler(48)}.`, { group: "gopher" })).toBeUndefined();
  expect(verdict(`the of ${filler(58)} ${"1234 ".repeat(15)}`, { group: "gopher" })).toBeUndefined();
});

test("lines of only spaces count as repeats, but FineWeb's rules pass over them", () => {
  const text = GOOD.replaceAll("\n", "\n \n");
  expect(verdict(text)).toBe("repetition:dup_line_frac");
  expect(verdict(`${text}${"\n ".repeat(30)}`, { group: "fineweb" })).toBeUndefined();
});

test("C4 sets lines aside and takes citation marks out, and FineWeb's rules see what is left", () => {
  const asides = [
    "Home",
    "Two words",
    "Enable JavaScript { now }",
    "Our Privacy Policy applies",
    `a b ${"c".repeat(1001)}`,
  ];
  for (const aside of asides) expect(verdict(`${GOOD}\n${aside}\n${aside}`, { group: "c4" })).toBeUndefined();
  const [c4, fineweb] = ["c4", "fineweb"].map((name) => RULES.filter(({ group }) => group === name));
  const cited = GOOD.replace(/$/gm, "[12][][edit][citation needed]");
  for (const text of [cited, ...asides.map((aside) => GOOD + `\n${aside}`.repeat(9))]) {
    expect(brokenRule(Buffer.from(text), fineweb, () => true)).toBeDefined();
    expect(brokenRule(Buffer.from(text), [...c4, ...fineweb], () => true)).toBeUndefined();
  }
  expect(verdict("One is here.[1] Two is here. Three is. Four is. Five is.", { group: "c4" })).toBeUndefined();
});

test("rules for English, for spaces between words and for full stops spare other texts", () => {
  expect(verdict(filler(60), { group: "gopher", isEnglish: false })).toBeUndefined();
  const texts = {
    chinese:
      "港口今天早上重新开放了。渔民们等了整整三个星期！第一批船在六点出海。\n市场上的鱼价随即回落。镇长说，Harbour Trust 的修理工程比计划提前完成。",
    japanese:
      "今日の満潮は午前六時十二分です。港は朝から開いています。\n漁船は七時に出ました。風は弱いでしょう。明日は雨になりそうです。",
    thai: "ท่าเรือเปิดอีกครั้งเมื่อเช้านี้ ชาวประมงรอมาสามสัปดาห์แล้ว\nเรือลำแรกออกทะเลตอนหกโมงเช้า",
    korean: times(12, (line) => `${times(5, (at) => `${String.fromCharCode(0xac00 + line * 28 + at)}는`, " ")}.`),
  };
  for (const [language, text] of Object.entries(texts)) {
    expect(verdict(text), language).toBeUndefined();
    expect(verdict(`${text}\n${text}`), language).toBe("repetition:dup_line_frac");
  }
  expect(verdict(texts.chinese.split("\n")[0])).toBe("c4:too_few_sentences");
  expect(verdict(`A short note on 東京 and 大阪, in English.`, { group: "gopher" })).toBe("gopher:gopher_short_doc");
});

test("runs of tokens are counted as by the plain definitions", () => {
  const runsOf = (tokens, n) => tokens.slice(n - 1).map((_, at) => tokens.slice(at, at + n).join(" "));
  function commonest(tokens, n) {
    const runs = runsOf(tokens, n);
    const copies = runs.map((run) => runs.filter((other) => other === run).length);
    return runs.length === 0 ? 0 : runs[copies.indexOf(Math.max(...copies))].length * Math.max(...copies);
  }
  function repeated(tokens, n) {
    const [runs, seen] = [runsOf(tokens, n), new Set()];
    let characters = 0;
    for (let at = 0; at < runs.length; at++) {
      if (!seen.has(runs[at])) seen.add(runs[at]);
      else [characters, at] = [characters + runs[at].length - (n - 1), at + n - 1];
    }
    return characters;
  }
  const lengths = [2, 3, 4, 5, 6, 7, 8, 9, 10];
  const wanted = lengths.map((n) => [n < 5 ? Count.CommonestRunCharacters : Count.RepeatedRunCharacters, n]);
  const texts = fc.array(fc.constantFrom("a", "a", "a", "bé", "cat"), { maxLength: 90, size: "max" });
  const agrees = (tokens) =>
    expect(counts(tokens.join(" "), wanted)).toEqual(lengths.map((n) => (n < 5 ? commonest : repeated)(tokens, n)));
  fc.assert(
    fc.property(texts, (tokens) => void agrees(tokens)),
    { seed: 1, numRuns: 300 },
  );
});

test("both builds count the same in any text, and no character is lost", () => {
  const pieces = [
    ..." \n\n.,'-[]{1aZé。漢ก\u00a0\u2028😀$",
    "n't",
    "...",
    "[1]",
    "://",
    "Lorem ipsum",
    "cookie",
    "x".repeat(17),
  ];
  const all = Array.from({ length: Count.PunctuatedLines + 1 }, (_, what) => [
    what,
    what - Count.CommonestRunCharacters + 2,
  ]);
  const texts = fc.array(fc.constantFrom(...pieces), { maxLength: 120, size: "max" }).map((parts) => parts.join(""));
  const check = (text) => {
    const [compiled, plain] = TARGETS.map((target) => counts(text, all, target));
    expect(compiled).toEqual(plain);
    expect(compiled[Count.Characters]).toBe([...text].length);
  };
  fc.assert(fc.property(texts, check), { seed: 1, numRuns: 500 });
});

test("a long text without a space, or of one mark, is judged like any other", () => {
  for (const unit of ["a", "!", ".", "a-", "[1", "(", "a\n", "é"]) {
    expect(verdict(unit.repeat(300_000 / unit.length)), unit).toMatch(/^repetition|^gopher/);
  }
});

test("the manual lists every rule with its threshold", () => {
  const rows = readFileSync(new URL("../docs/filters.md", import.meta.url), "utf8").split("\n");
  for (const { name, dropsWhen, threshold } of RULES) {
    const row = rows.find((line) => line.startsWith(`| \`${name}\``));
    expect(row, name).toContain(`| ${dropsWhen} ${threshold.toLocaleString("en")} |`);
  }
});
