/** Writes a draft to the output, with its emphasis delimiters, escapes and line prefixes put in. */

import { Byte } from "../../html/bytes.js";
import { appendAscii, type Containers } from "./containers.js";
import { DRAFT_START, type Draft, Setting, Style } from "./draft.js";
import { Emphasis } from "./emphasis.js";
import { Escapes } from "./escapes.js";
import { mayStartBlock } from "./line-starts.js";
import { Suspects } from "./suspects.js";
import { Sign } from "./syntax.js";

const HARD_BREAK = "  ";

export class Finisher {
  private readonly suspects: Suspects;
  private readonly emphasis: Emphasis;
  private readonly escapes: Escapes;

  constructor(
    private readonly draft: Draft,
    private readonly containers: Containers,
  ) {
    this.suspects = new Suspects(draft);
    this.emphasis = new Emphasis(draft);
    this.escapes = new Escapes(draft, this.emphasis, this.suspects);
  }

  /** A draft that `isCut` has more of its paragraph after it. */
  write(setting: Setting, isCut: boolean): void {
    const { draft, suspects } = this;
    const { out } = this.containers;
    draft.seal();
    suspects.findAndCopy(out);
    const hasPlainEdges =
      setting === Setting.Heading
        ? draft.lastByte !== Byte.Hash
        : setting === Setting.Cell || !mayStartBlock(draft.text.bytes[DRAFT_START]);
    if ((suspects.count | draft.changes) === 0 && hasPlainEdges && !isCut)
      out.length += draft.text.length - DRAFT_START;
    else this.writeWithInsertions(setting, isCut);
  }

  private writeWithInsertions(setting: Setting, isCut: boolean): void {
    const { emphasis, escapes, containers } = this;
    const { out } = containers;
    const { view, bytes, length } = this.draft.text;
    emphasis.place(isCut);
    escapes.find(setting, isCut);
    const { positions } = escapes;
    let copied = Math.min(
      emphasis.count > 0 ? emphasis.positions[0] : length,
      positions.length > 0 ? positions[0] : length,
    );
    out.length += copied - DRAFT_START;
    for (let delimiter = 0, nextEscape = 0; delimiter < emphasis.count || nextEscape < positions.length; ) {
      const escaped = nextEscape < positions.length ? positions[nextEscape] : length;
      const isDelimiter = delimiter < emphasis.count && emphasis.positions[delimiter] <= escaped;
      const position = isDelimiter ? emphasis.positions[delimiter] : escaped;
      out.append(view, copied, position);
      copied = position;
      if (isDelimiter) {
        const style = emphasis.styles[delimiter++];
        appendAscii(out, style === Style.Strong ? "**" : style === Style.Emphasis ? "*" : "~~");
        continue;
      }
      nextEscape++;
      if (bytes[position] === Byte.LineFeed) {
        appendAscii(out, HARD_BREAK);
        containers.newLine();
        copied++;
      } else {
        out.push(Sign.Backslash);
      }
    }
    out.append(view, copied, length);
  }
}
