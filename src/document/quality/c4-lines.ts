/** C4's pass over the lines: which it sets aside, and whether one of them drops the document. */

import { Script } from "./characters.js";
import type { Tokenizer } from "./tokenizer.js";

const FEWEST_WORDS = 3;
const LONGEST_WORD = 1000;
/** What stands for three words where no spaces mark them. */
const FEWEST_UNSPACED_CHARACTERS = 6;

const CITATION = /\[\d*\]|\[edit\]|\[citation needed\]/g;
const POLICY = /terms of use|privacy policy|cookie policy|uses cookies|use of cookies|use cookies/i;
/** Is found in every line that needs a closer look, so that the others are never decoded. */
const SUSPECT = /[[{]|lorem ipsum|javascript|terms of use|privacy policy|cookie/gi;

export interface C4Lines {
  kept: number[];
  /** The first of these that a line holds. */
  fault: "lorem ipsum" | "{" | undefined;
}

/** Takes citation marks out of the tokenizer's copy of the text. */
export function readC4Lines(text: Tokenizer): C4Lines {
  const { lines, bytes } = text;
  const isSpaced = text.script <= Script.Spaced;
  // One character for each byte, so that the places are those of the lines.
  const latin1 = bytes.toString("latin1", 0, text.byteLength);
  const kept: number[] = [];
  let suspect = -1;
  for (let line = 0; line < lines.count; line++) {
    const isProse = isSpaced
      ? lines.chunks[line] >= FEWEST_WORDS && lines.longestChunk[line] <= LONGEST_WORD
      : lines.trimmedLength[line] >= FEWEST_UNSPACED_CHARACTERS;
    if (!isProse) continue;
    if (suspect < lines.start[line]) {
      SUSPECT.lastIndex = lines.start[line];
      suspect = SUSPECT.exec(latin1)?.index ?? latin1.length;
    }
    if (suspect < lines.end[line]) {
      const written = bytes.toString("utf8", lines.start[line], lines.end[line]);
      const cleaned = written.replace(CITATION, "");
      if (/lorem ipsum/i.test(cleaned)) return { kept, fault: "lorem ipsum" };
      if (/javascript/i.test(cleaned)) continue;
      if (cleaned.includes("{")) return { kept, fault: "{" };
      if (POLICY.test(cleaned)) continue;
      if (cleaned !== written) text.replaceLine(line, cleaned);
    }
    if (lines.chunks[line] > 0) kept.push(line);
  }
  return { kept, fault: undefined };
}
