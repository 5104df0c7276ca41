/** The extractor that people write themselves on htmlparser2: all text but scripts and styles, a line for each block. */

import { Parser } from "htmlparser2";

const SKIPPED = new Set(["script", "style", "title", "noscript", "template"]);
const BLOCKS = new Set("p div br li tr pre h1 h2 h3 h4 h5 h6 section article blockquote".split(" "));

export function plainHandlerText(html: string): string {
  const parts: string[] = [];
  let skippedDepth = 0;
  new Parser({
    onopentagname(name) {
      if (SKIPPED.has(name)) skippedDepth++;
    },
    ontext(text) {
      if (skippedDepth === 0) parts.push(text);
    },
    onclosetag(name) {
      if (SKIPPED.has(name)) skippedDepth--;
      else if (BLOCKS.has(name)) parts.push("\n");
    },
  }).end(html);
  return parts.join("");
}
