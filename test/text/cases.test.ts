import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { optionsOf, textsByFeeding } from "./feeding.js";

const FIXTURES = new URL("../fixtures/", import.meta.url);

describe.each(readdirSync(FIXTURES).filter((name) => name.endsWith(".jsonl")))("%s", (file) => {
  const cases = readFileSync(new URL(file, FIXTURES), "utf8").trim().split("\n").map(JSON.parse);

  test.each(cases)("$name", ({ html, base64, flags, text, contains = [], lacks = [] }) => {
    const page = base64 === undefined ? Buffer.from(html) : Buffer.from(base64, "base64");
    const texts = textsByFeeding(page, optionsOf(flags));
    const expected = text ?? Object.values(texts)[0];
    for (const [feeding, actual] of Object.entries(texts)) expect(actual, feeding).toBe(expected);
    for (const part of contains) expect(expected).toContain(part);
    for (const part of lacks) expect(expected).not.toContain(part);
  });
});
