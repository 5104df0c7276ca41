/** Turns the role that a highlighter's pattern gives an element into effects on its style. */

import { Effect } from "./element-table.js";
import { Context, Pattern, Role } from "./pattern.js";
import { Kind } from "./writer.js";

export class PatternEffects {
  private followsOriginal: boolean = false;

  begin(): void {
    this.followsOriginal = false;
  }

  /** An element that is not `isShown` is outside the user's selection. */
  withRole(style: i32, pattern: Pattern, isInCodeBlock: boolean, isShown: boolean): i32 {
    const role = pattern.role;
    const effects = style & ~(Effect.KindBits | Effect.Detailed | Effect.OwnLine);
    switch (role) {
      case Role.Highlighter:
        return style | Effect.Highlighter;
      case Role.Frame:
        return style | Effect.Frame;
      case Role.Line:
        return effects | Kind.CodeLine | Effect.Code | (pattern.context === Context.Frame ? Effect.Highlighter : 0);
      case Role.InlineLine:
        return isInCodeBlock ? effects | Kind.InlineLine : style;
      case Role.Gutter:
        return (style & ~Effect.OwnLine) | Effect.Gutter;
      case Role.Button:
        return style | Effect.Button;
      case Role.Original:
      case Role.Duplicate: {
        const isDuplicate = role === Role.Duplicate && this.followsOriginal;
        this.followsOriginal = role === Role.Original && isShown;
        return isDuplicate ? Effect.Dropped : style;
      }
      default:
        return Effect.Dropped;
    }
  }
}
