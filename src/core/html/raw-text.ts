/** Finds the end of content that holds no tags: a script, a style sheet, a text area or a CDATA section. */

import { Byte, endsName, spells, startsWith, words } from "../bytes/ascii.js";
import { max } from "../bytes/numbers.js";
import { byteAt, findByte, findEither, findTagOrComment } from "../target.js";
import { Content } from "./categories.js";
import { FIXED_TAGS, tagOf } from "./tag-names.js";

/** By tag. */
const END_TAGS = new Array<string>(FIXED_TAGS).fill("");
const NAMES = words("iframe noembed noframes noscript script style textarea title xmp");
for (let index = 0; index < NAMES.length; index++) END_TAGS[tagOf(NAMES[index])] = `</${NAMES[index]}`;

/** The most bytes that it takes to know an end: `</noscript>`. */
const LOOKAHEAD = 11;

/** After `<!--` in a script, `<script>` hides the next `</script>`. */
const enum ScriptState {
  Plain,
  Escaped,
  DoubleEscaped,
}

function isTagAt(position: i32, end: i32, opening: string): boolean {
  const after = position + opening.length;
  return after < end && spells(position, opening) && endsName(byteAt(after));
}

export class RawText {
  /** `Content.Markup` once the end is found. */
  content: Content = Content.Markup;
  private endTag: string = "";
  private scriptState: ScriptState = ScriptState.Plain;

  get hasEnded(): boolean {
    return this.content === Content.Markup;
  }

  begin(content: Content, tag: i32): void {
    this.content = content;
    this.endTag = END_TAGS[tag];
    this.scriptState = ScriptState.Plain;
  }

  /**
   * Returns how far the content is sure to run: to its closing markup, to `end`, or to something near `end` that only
   * more bytes can tell from closing markup.
   */
  scan(start: i32, end: i32, isLast: boolean): i32 {
    if (this.content === Content.PlainText) return end;
    let position = this.findPossibleEnd(start, end);
    while (position < end && (isLast || position + LOOKAHEAD <= end)) {
      if (this.content === Content.CData ? startsWith(position, end, "]]>") : this.endsAt(position, end)) {
        this.content = Content.Markup;
        break;
      }
      position = this.findPossibleEnd(position + 1, end);
    }
    return position;
  }

  private findPossibleEnd(start: i32, end: i32): i32 {
    if (this.content === Content.CData) return findByte(Byte.RightBracket, start, end);
    if (this.scriptState !== ScriptState.Plain) return findEither(Byte.LessThan, Byte.Dash, start, end);
    // Scripts hold much markup, and nearly all of it is ruled out by its third byte.
    const limit = max(start, end - 2);
    const at = findTagOrComment(this.endTag.charCodeAt(2), start, limit);
    return at < limit ? at : findByte(Byte.LessThan, limit, end);
  }

  private endsAt(position: i32, end: i32): boolean {
    if (isTagAt(position, end, this.endTag)) {
      if (this.scriptState !== ScriptState.DoubleEscaped) return true;
      this.scriptState = ScriptState.Escaped;
    } else if (this.scriptState === ScriptState.Plain) {
      if (this.content === Content.Script && startsWith(position, end, "<!--")) this.scriptState = ScriptState.Escaped;
    } else if (startsWith(position, end, "-->")) {
      this.scriptState = ScriptState.Plain;
    } else if (isTagAt(position, end, "<script")) {
      this.scriptState = ScriptState.DoubleEscaped;
    }
    return false;
  }
}
