/** Finds the end of content that holds no tags: a script, a style sheet, a text area or a CDATA section. */

import * as searches from "./byte-search.js";
import { Byte, endsName, spells } from "./bytes.js";
import { Content } from "./categories.js";
import { tagOf } from "./tag-names.js";

const { findByte, findEither } = searches;

const END_TAGS = new Map(
  "iframe noembed noframes noscript script style textarea title xmp"
    .split(" ")
    .map((name) => [tagOf(name), `</${name}`]),
);

/** The most bytes that it takes to know an end: `</noscript>`. */
const LOOKAHEAD = 11;

/** After `<!--` in a script, `<script>` hides the next `</script>`. */
const enum ScriptState {
  Plain,
  Escaped,
  DoubleEscaped,
}

function isAt(view: DataView, position: number, end: number, text: string): boolean {
  return position + text.length <= end && spells(view, position, text);
}

function isTagAt(view: DataView, position: number, end: number, opening: string): boolean {
  const after = position + opening.length;
  return after < end && spells(view, position, opening) && endsName(view.getUint8(after));
}

export class RawText {
  /** `Content.Markup` once the end is found. */
  content: Content = Content.Markup;
  private endTag = "";
  /** The first letter of the end tag's name, which rules most other tags out. */
  private initial = 0;
  private scriptState = ScriptState.Plain;

  get hasEnded(): boolean {
    return this.content === Content.Markup;
  }

  begin(content: Content, tag: number): void {
    this.content = content;
    this.endTag = END_TAGS.get(tag) ?? "";
    this.initial = this.endTag === "" ? 0 : this.endTag.charCodeAt(2);
    this.scriptState = ScriptState.Plain;
  }

  /**
   * Returns how far the content is sure to run: to its closing markup, to `end`, or to something near `end` that only
   * more bytes can tell from closing markup.
   */
  scan(bytes: Buffer, view: DataView, start: number, end: number, isLast: boolean): number {
    if (this.content === Content.PlainText) return end;
    const isCData = this.content === Content.CData;
    for (let position = start; ; position = (position + 1) | 0) {
      position =
        this.scriptState === ScriptState.Plain
          ? findByte(bytes, view, isCData ? Byte.RightBracket : Byte.LessThan, position, end)
          : findEither(view, Byte.LessThan, Byte.Dash, position, end);
      if (position + LOOKAHEAD > end) {
        if (position === end || !isLast) return position;
      } else if (this.scriptState === ScriptState.Plain && !isCData) {
        const second = view.getUint8(position + 1);
        const mayEnd = second === Byte.Slash && (view.getUint8(position + 2) | Byte.CaseBit) === this.initial;
        if (!mayEnd && second !== Byte.Exclamation) continue;
      }
      if (isCData ? isAt(view, position, end, "]]>") : this.endsAt(view, position, end)) {
        this.content = Content.Markup;
        return position;
      }
    }
  }

  private endsAt(view: DataView, position: number, end: number): boolean {
    if (isTagAt(view, position, end, this.endTag)) {
      if (this.scriptState !== ScriptState.DoubleEscaped) return true;
      this.scriptState = ScriptState.Escaped;
    } else if (this.scriptState === ScriptState.Plain) {
      if (this.content === Content.Script && isAt(view, position, end, "<!--")) this.scriptState = ScriptState.Escaped;
    } else if (isAt(view, position, end, "-->")) {
      this.scriptState = ScriptState.Plain;
    } else if (isTagAt(view, position, end, "<script")) {
      this.scriptState = ScriptState.DoubleEscaped;
    }
    return false;
  }
}
