/** Turns the role that a pattern or its place gives an element into effects on its style. */

import { Byte, includes } from "../bytes/ascii.js";
import { AttributeName } from "../html/attribute-name.js";
import { ABSENT, Attributes } from "../html/attributes.js";
import { tagOf, tagsOf } from "../html/tag-names.js";
import * as Tag from "../html/tags.js";
import { findByte } from "../target.js";
import { Candidate } from "./candidate-text.js";
import { Effect } from "./element-table.js";
import { asListing } from "./inline-style.js";
import { Context, Pattern, Role } from "./pattern.js";
import { TextFlow } from "./text-flow.js";
import { isCell, Kind } from "./writer.js";

const HREF = new AttributeName("href");
const PRE = tagOf("pre");
const CODE = tagOf("code");
const LINE_TAGS = tagsOf("code div li p");

function asLine(style: i32, kind: Kind): i32 {
  return (style & ~(Effect.KindBits | Effect.Detailed | Effect.OwnLine)) | kind;
}

export class PatternEffects {
  /** What the last element that was given `Effect.Candidate` may be. */
  candidate: Candidate = Candidate.None;
  private followsOriginal: boolean = false;
  private isNumbered: boolean = false;
  private lastTag: i32 = 0;

  constructor(private readonly flow: TextFlow) {}

  begin(): void {
    this.followsOriginal = this.isNumbered = false;
  }

  /** An element that is not `isShown` is outside the user's selection. */
  withRole(style: i32, pattern: Pattern, isShown: boolean): i32 {
    const role = pattern.role;
    const prose = this.flow.prose;
    const isInProse = this.flow.codeDepth === 0;
    switch (role) {
      case Role.Highlighter:
        return style | Effect.Highlighter;
      case Role.Frame:
        return style | Effect.Frame;
      case Role.Lines:
        return style | Effect.Lines | Effect.Highlighter;
      case Role.Line:
        return (
          asLine(style, Kind.CodeLine) | Effect.Code | (pattern.context === Context.Frame ? Effect.Highlighter : 0)
        );
      case Role.InlineLine:
        return this.flow.candidates.isInCodeBlock ? asLine(style, Kind.InlineLine) : style;
      case Role.Gutter:
        return this.asGutter(style);
      case Role.LeadingGutter:
        return prose.hasEndedLine ? this.asGutter(style) : style;
      case Role.Numbered:
        this.isNumbered = true;
        return style;
      case Role.Pre:
        return asListing(style) | Effect.Code;
      case Role.PreWrap:
        return style | Effect.Code;
      case Role.PreLine:
        return style | Effect.KeepsNewlines;
      case Role.Toolbar:
        return this.flow.lines.isInLine ? style : this.asCandidate(style, Candidate.Toolbar);
      case Role.Permalink:
        return isInProse ? this.asCandidate(style, prose.isAtLineStart ? Candidate.Sign : Candidate.Permalink) : style;
      case Role.Icon:
        return isInProse ? this.asCandidate(style, Candidate.Icon) : style;
      case Role.MayBeIcon:
        return isInProse ? this.asCandidate(style, Candidate.LongIcon) : style;
      case Role.Shown:
        return style & ~Effect.Dropped;
      case Role.Button:
        return style | Effect.Button;
      case Role.Original:
      case Role.Duplicate: {
        const isDuplicate = role === Role.Duplicate && this.followsOriginal;
        this.followsOriginal = role === Role.Original && isShown;
        return isDuplicate ? Effect.Dropped : style;
      }
      case Role.Tool:
        return Effect.Dropped;
      default:
        return style;
    }
  }

  /** For every listing, and every element in code or in a highlighter. */
  withPlaceInCode(style: i32, tag: i32, attributes: Attributes, parentTag: i32, parentToken: i32): i32 {
    const startsRow = tag === Tag.TD && this.lastTag === Tag.TR;
    this.lastTag = tag;
    if (tag === PRE) this.isNumbered = false;
    if (startsRow && this.isNumbered) return this.asGutter(style);
    if (parentToken & Effect.Lines && LINE_TAGS.includes(tag)) return asLine(style, Kind.CodeLine) | Effect.Code;
    if (tag !== CODE || parentTag !== PRE || this.flow.prose.boundary.previousSibling !== CODE) return style;
    // One that names its language is a listing of its own, and any other may be a highlighter's token.
    return includes(attributes.classStart, attributes.classEnd, "language-") ? style | Effect.OwnLine : style;
  }

  /** A link in a heading may be its permalink, or its edit link. Words say so only if they touch the heading's own. */
  withPlaceInHeading(style: i32, attributes: Attributes): i32 {
    const entry = attributes.find(HREF);
    if (entry === ABSENT) return style;
    const prose = this.flow.prose;
    const end = attributes.valueEnd(entry);
    if (findByte(Byte.Hash, attributes.valueStart(entry), end) < end) {
      return this.asCandidate(style, prose.boundary.isTouching ? Candidate.Permalink : Candidate.Sign);
    }
    const mayEdit = !prose.isAtLineStart && attributes.mentions(entry, "edit");
    return mayEdit
      ? this.asCandidate(style, prose.boundary.isTouching ? Candidate.Permalink : Candidate.EditLink)
      : style;
  }

  private asGutter(style: i32): i32 {
    return this.asCandidate(
      style & ~Effect.OwnLine,
      isCell(style & Effect.KindBits) ? Candidate.GutterCell : Candidate.Gutter,
    );
  }

  private asCandidate(style: i32, candidate: Candidate): i32 {
    this.candidate = candidate;
    return style | Effect.Candidate;
  }
}
