/** Makes tests of rows that each have a name, a page and its Markdown, which every way of feeding must give. */

import { describe, expect, test } from "vitest";
import { textsByFeeding } from "./feeding.js";

export const FENCE = "```";

export function cases(title, rows, options = {}, context = undefined) {
  describe(title, () => {
    test.each(rows)("%s", (_, html, markdown) => {
      const texts = textsByFeeding(Buffer.from(html), { markdown: true, ...options }, 1, context);
      for (const [feeding, actual] of Object.entries(texts)) expect(actual, feeding).toBe(markdown);
    });
  });
}
