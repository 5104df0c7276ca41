import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { optionsOf, textsByFeeding } from "./feeding.js";

const FENCED = /(?:^With `([^`]+)`:\n\n)?^(`{3,})(html|text)\n(.*?)\n\2$/gms;

/** Each `text` block is the output for the `html` block before it, with the flags that introduce it. */
function examplesIn(name) {
  const examples = [];
  let html: string;
  const manual = readFileSync(new URL(`../../docs/${name}`, import.meta.url), "utf8");
  for (const [, flags, , language, content] of manual.matchAll(FENCED)) {
    if (language === "html") html = content;
    else examples.push({ html, options: optionsOf(flags?.match(/'[^']*'|\S+/g).map(unquoted)), output: content });
  }
  return examples;
}

const unquoted = (word) => word.replaceAll("'", "");

describe.each(["text-rules.md", "markdown.md"])("docs/%s", (name) => {
  test.each(examplesIn(name))("$html", ({ html, options: { url, ...options }, output }) => {
    for (const actual of Object.values(textsByFeeding(Buffer.from(html), options, 1, { url }))) {
      expect(actual).toBe(output);
    }
  });
});
