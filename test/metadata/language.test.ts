/** Language detection: the right language, or none. */

import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { detectLanguage } from "../../dist/src/document/language/detect-language.js";
import { plainEnglishScore } from "../../dist/src/document/language/plain-english.js";
import { prose } from "../near-copies.js";

/** Article 1 and 2 of the Universal Declaration of Human Rights, in the United Nations' translations. */
const TEXTS = JSON.parse(readFileSync(new URL("../fixtures/languages.json", import.meta.url), "utf8"));
const languageOf = (text, declared) => detectLanguage(Buffer.from(text), declared)?.language;

test.each("en de fr es pt ru uk ar hi zh ja ko th vi id ms mk ne".split(" "))("%s is named", (language) => {
  expect(languageOf(TEXTS[language])).toBe(language);
});

test.each("cy ga sw so mt eo my km lb ceb".split(" "))("%s, which the detector lacks, gets none", (language) => {
  expect(languageOf(TEXTS[language])).toBeUndefined();
  expect(languageOf(TEXTS[language], "en")).toBeUndefined();
});

test.each(["", "OK", "Home About Contact", "12 345 678 90 ".repeat(80)])("too few letters get none: %.20s", (text) => {
  expect(languageOf(text, "en")).toBeUndefined();
});

test("what a page declares settles a doubt, and no more", () => {
  expect(languageOf(TEXTS.de, "en-US")).toBe("de");
  expect(languageOf(TEXTS.bs, "BS_ba")).toBe("bs");
});

test("prose outweighs menus in another language", () => {
  const menu = "Home\nAbout us\nPrivacy policy\nShopping cart\nSign in\n".repeat(15);
  expect(languageOf(`${menu}${TEXTS.fr}\n${menu}`)).toBe("fr");
});

test("prose outweighs longer lines of code", () => {
  const code =
    "const selected_items = await Promise.all(children.map((child) => { return child.load_settings(); }));\n";
  const prose = TEXTS.fr.replace(/(.{70}\S*) /g, "$1\n");
  expect(languageOf(`${code.repeat(4)}${prose}\n${code.repeat(4)}`)).toBe("fr");
});

test("plain English is known by its commonest words, but a quotation of it is not enough", () => {
  const isEnglish = (text) => plainEnglishScore(Buffer.from(text)) !== undefined;
  const english = `${TEXTS.en} ${prose(1)}`;
  expect(isEnglish(english)).toBe(true);
  expect(detectLanguage(Buffer.from(english))).toEqual({ language: "en", score: expect.closeTo(0.79, 1) });
  const others = Object.entries(TEXTS).filter(([language]) => language !== "en");
  expect(others.filter(([, text]) => isEnglish(`${text.repeat(9)}\n${english}`))).toEqual([]);
});

test("decomposed accents change nothing", () => {
  expect(languageOf(TEXTS.vi.normalize("NFD"))).toBe("vi");
});
