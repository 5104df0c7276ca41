/** Starts and ends what styles do, counts the effects that are open, and takes text the long way while any is. */

import { Attributes } from "../html/attributes.js";
import { Category } from "../html/categories.js";
import { ElementStack } from "../html/element-stack.js";
import { Token } from "../html/tree-handler.js";
import { Option } from "../options.js";
import { byteAt, skipBlanks } from "../target.js";
import { AriaRoles } from "./aria-roles.js";
import { openElement } from "./attribute-rules.js";
import { BareListing } from "./bare-listing.js";
import { Candidate, mayStartCopyLabel } from "./candidate-text.js";
import { Effect } from "./element-table.js";
import { FormulaCollector } from "./formula-collector.js";
import { Images } from "./images.js";
import { PageMetadata } from "./page-metadata.js";
import { PatternEffects } from "./pattern-effects.js";
import { Selection } from "./selection.js";
import { TextFlow } from "./text-flow.js";
import { UnshownText } from "./unshown-text.js";
import { isCell, isCodeBlock, Kind } from "./writer.js";

const SCRIPT = Effect.Superscript | Effect.Subscript;

/** Reasons for events to take the long way. In ordinary prose there is none, and one test covers them all. */
export const enum SlowPath {
  Dropped = 1,
  /** In or near code, a formula, a highlighter, a button or a table made of roles. */
  Special = 2,
  Unselected = 4,
  /** In code, with nothing held or owed, so that its text can go straight to the writer. */
  Code = 8,
}

export class OpenEffects {
  /** `SlowPath` bits. */
  slowPath: i32 = 0;
  droppedDepth: i32 = 0;
  selectedDepth: i32 = 0;
  highlighterDepth: i32 = 0;
  hasSelected: boolean = false;
  readonly patternEffects: PatternEffects;
  readonly roles: AriaRoles;
  readonly images: Images;
  readonly bareListing: BareListing;
  readonly formulas: FormulaCollector;
  readonly unshown: UnshownText;
  /** A button is open, and has had no text yet. */
  private awaitsButtonLabel: boolean = false;
  private isButtonCandidate: boolean = false;

  constructor(
    options: i32,
    private readonly stack: ElementStack,
    private readonly selection: Selection,
    private readonly metadata: PageMetadata,
    private readonly flow: TextFlow,
  ) {
    this.unshown = new UnshownText(metadata, selection, flow, (options & Option.Links) !== 0);
    this.patternEffects = new PatternEffects(flow);
    this.roles = new AriaRoles(flow.prose.boundary, (options & Option.CellsAsLines) !== 0);
    this.images = new Images(flow);
    this.bareListing = new BareListing(flow);
    this.formulas = new FormulaCollector(flow);
  }

  begin(): void {
    this.formulas.clear();
    this.unshown.begin();
    this.patternEffects.begin();
    this.roles.begin();
    this.bareListing.begin();
    this.droppedDepth = this.highlighterDepth = 0;
    this.selectedDepth = this.selection.isExclusive ? 0 : 1;
    this.hasSelected = this.selectedDepth > 0;
    this.awaitsButtonLabel = this.isButtonCandidate = false;
    this.choosePath();
  }

  /** Starts what a style does, and returns the token that will undo it. */
  apply(wanted: i32, attributes: Attributes): i32 {
    const flow = this.flow;
    const candidates = flow.candidates;
    let style =
      this.selectedDepth > 0 ? wanted & ~(Effect.Selected | Effect.Examined | Effect.Root) : outsideSelection(wanted);
    if (wanted & Effect.Selected && this.selectedDepth > 0 && !(wanted & Effect.Dropped)) style &= ~Token.Reopens;
    const kind: Kind = style & Effect.KindBits;
    flow.partLineEnding();
    if (style & Effect.Selected) {
      this.selectedDepth++;
      this.hasSelected = true;
      flow.breakLine();
    }
    if (this.selectedDepth === 0) style &= ~(Effect.AltText | Effect.Quoted);
    if (style & Effect.Code) style &= ~Effect.Quoted;
    if (style & Effect.Candidate && !candidates.beginCandidate(this.patternEffects.candidate))
      style &= ~Effect.Candidate;
    if (kind === Kind.Break && flow.codeDepth > 0) {
      if (this.selectedDepth > 0) flow.newline();
      style &= ~Effect.KindBits;
    } else if (kind !== Kind.Inline) {
      openElement(candidates, style, attributes);
    }
    if (style & Effect.AltText) this.images.write(attributes);
    if (style & Effect.Code && flow.codeDepth === 0) flow.lines.forgetLineEnd();
    if (style & Effect.Title) this.metadata.startTitle();
    if (style & SCRIPT) flow.startScript((style & Effect.Superscript) !== 0);
    if (style & Effect.Quoted) flow.quotes.open(flow.prose.touched);
    if (style & Effect.Button) this.awaitsButtonLabel = true;
    this.count(style, 1);
    return style & ~Effect.Detailed;
  }

  /** Undoes what `apply` did. */
  close(token: i32, depth: i32, isCrossed: boolean): void {
    const flow = this.flow;
    if (token === Kind.Inline && !this.formulas.isActive) {
      flow.partLineEnding();
      return;
    }
    const kind: Kind = token & Effect.KindBits;
    if (token & Effect.Unseen) {
      // What hid this block has ended first, as in `<s><p></s>text</p>`.
      if (this.droppedDepth === 0 && kind === Kind.Block) flow.breakLine();
      return;
    }
    if (token & Effect.Formula) this.formulas.close();
    if (!this.formulas.isOpen && (!(token & Effect.Formula) || token & Effect.Selected)) this.formulas.flush();
    flow.partLineEnding();
    this.bareListing.close(depth);
    if (token & SCRIPT) flow.superscripts.endScript();
    if (token & Effect.Quoted) flow.quotes.close();
    if (token & Effect.TablePart) this.roles.closePart();
    if (token & Effect.Button) this.endButton();
    if (kind !== Kind.Inline) flow.candidates.close(kind);
    if (token & Effect.Candidate && flow.candidates.endCandidate()) flow.prose.boundary.leaveGap();
    if (token & Effect.Title) this.metadata.endTitle();
    if (this.unshown.isReading) this.unshown.close(this.selectedDepth > 0);
    if (token & Effect.Selected) this.selectedDepth--;
    if (token & (Effect.Selected | Effect.OwnLine) || (isCrossed && token & Effect.Dropped)) flow.breakLine();
    this.count(token, -1);
  }

  text(start: i32, end: i32): void {
    if (this.slowPath & (SlowPath.Dropped | SlowPath.Unselected)) {
      if (this.metadata.isInTitle) this.metadata.addToTitle(start, end);
      if (this.unshown.isReading) this.unshown.add(start, end);
      return;
    }
    const flow = this.flow;
    const formulas = this.formulas;
    if (formulas.isOpen) {
      formulas.text(start, end);
      return;
    }
    const nonBlank = formulas.isActive || this.awaitsButtonLabel ? skipBlanks(start, end) : start;
    if (formulas.isActive && flow.codeDepth === 0) {
      if (nonBlank > start) formulas.space();
      if (nonBlank === end) return;
    }
    let from = formulas.isActive && flow.codeDepth === 0 ? nonBlank : start;
    formulas.flush();
    if (this.awaitsButtonLabel && nonBlank < end) {
      this.awaitsButtonLabel = false;
      this.isButtonCandidate = mayStartCopyLabel(byteAt(nonBlank)) && flow.candidates.beginCandidate(Candidate.Button);
    }
    if (flow.quotes.isWaiting) from = flow.quotes.beforeText(from, end);
    if (this.bareListing.isWaiting) from = this.bareListing.beforeText(from, end);
    if (from < end) flow.text(from, end, this.stack.isIn(Category.TableFrame));
    this.choosePath();
  }

  choosePath(): void {
    const flow = this.flow;
    let path: i32 = SlowPath.Special;
    if (!this.formulas.isActive && !this.awaitsButtonLabel && !this.bareListing.isWaiting && !this.roles.isInTable) {
      if (flow.isPlain && this.highlighterDepth === 0) path = 0;
      else if (flow.passesCode) path = SlowPath.Code;
    }
    this.slowPath =
      path | (this.droppedDepth > 0 ? SlowPath.Dropped : 0) | (this.selectedDepth > 0 ? 0 : SlowPath.Unselected);
  }

  private endButton(): void {
    if (this.isButtonCandidate) this.flow.candidates.endCandidate();
    this.awaitsButtonLabel = this.isButtonCandidate = false;
  }

  /** Counts an element in or out of the effects that last while it is open. */
  private count(style: i32, step: i32): void {
    if (style & Effect.Dropped) this.droppedDepth += step;
    if (style & Effect.Code) {
      const kind: Kind = style & Effect.KindBits;
      this.flow.codeDepth += step;
      if (!isCodeBlock(kind) && kind !== Kind.InlineCode) this.flow.styledDepth += step;
    }
    if (style & Effect.KeepsNewlines) this.flow.newlineDepth += step;
    if (style & Effect.Highlighter) {
      this.highlighterDepth += step;
      this.flow.lines.indentsWithNoBreakSpaces = this.highlighterDepth > 0;
    }
    this.choosePath();
  }
}

/** Outside the selection an element gives no text, only a context. A selected cell has a line, not a column. */
function outsideSelection(style: i32): i32 {
  const kind: Kind = style & Effect.KindBits;
  const isMute = !(style & Effect.Selected) && (kind === Kind.Image || kind === Kind.Rule);
  return isCell(kind) || isMute ? (style & ~(Effect.KindBits | Effect.Detailed)) | Kind.Block : style;
}
