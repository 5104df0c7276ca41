import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { optionsOf, textsByFeeding } from "./feeding.js";

const FIXTURES = new URL("../fixtures/", import.meta.url);

describe.each(readdirSync(FIXTURES).filter((name) => name.endsWith(".jsonl")))("%s", (file) => {
  const cases = readFileSync(new URL(file, FIXTURES), "utf8").trim().split("\n").map(JSON.parse);

  test.each(cases)("$name", ({ html, base64, flags, text }) => {
    const page = base64 === undefined ? Buffer.from(html) : Buffer.from(base64, "base64");
    for (const [feeding, actual] of Object.entries(textsByFeeding(page, optionsOf(flags)))) {
      expect(actual, feeding).toBe(text);
    }
  });
});
