/** Searches read past the end of a page, where an earlier page's bytes lie. These are the bytes most likely to mislead. */

import { CoreInstance } from "../../dist/src/extractor/core-instance.js";

export const POISONS = ["\0", ">", " ", '">', "=", ";", "-->", "\u00a0", "script>", "a1"];

export const MODES = [
  {},
  { markdown: true, links: true },
  { mainContent: true },
  { mainContent: true, markdown: true },
];

export function poisonInput(target, pageLength, poison) {
  const { bytes, input } = CoreInstance.current(target);
  bytes.fill(poison, input + pageLength, input + pageLength + 128);
}
