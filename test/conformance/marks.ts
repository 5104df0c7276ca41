/** The noncharacters by which the reference's walk marks what is not ordinary text. */

export const [CODE_NEWLINE, TAB, CODE_START, CODE_END, EXPONENT, CODE_BYTE_ORDER_MARK] =
  "\ufdd0\ufdd1\ufdd2\ufdd3\ufdd4\ufdd5";

/** These have no text of their own. They say where the rules leave room, and `leeway.ts` says why. */
export const [MAY_SPACE, MAY_BREAK, LINK_START, LINK_END, LAYOUT_START, LAYOUT_END, CHOICE_END] =
  "\ufde0\ufde1\ufde2\ufde3\ufde4\ufde5\ufde6";
/** A choice starts with this plus its number. */
export const FIRST_CHOICE = 0x100000;
export const LEEWAY = "\\ufde0-\\ufde6\\u{100000}-\\u{10bfff}";
export const BLANK = "\\0- \\p{White_Space}\\ufeff";
export const INVISIBLE =
  "\\u034f\\u061c\\u115f\\u1160\\u180e\\u200b-\\u200f\\u202a-\\u202e\\u2060-\\u2069\\u2800\\u3164\\ufe00-\\ufe0f\\uffa0\\ufffc";

/** Whitespace in code is moved up by this much, out of the way of normalising. */
const SHIELD = 0x10c000;
export const SHIELDED = "\\u{10c000}-\\u{10f000}";
const SHIELDS = new RegExp(`[${SHIELDED}]`, "gu");

export function shielded(code: string): string {
  return code
    .replace(/\r\n?|\n/g, CODE_NEWLINE)
    .replaceAll("\ufeff", CODE_BYTE_ORDER_MARK)
    .replace(/[\0- \p{White_Space}]/gu, (space) => String.fromCodePoint(SHIELD + space.charCodeAt(0)));
}

export function unshielded(text: string): string {
  return text
    .replaceAll(CODE_BYTE_ORDER_MARK, "\ufeff")
    .replace(SHIELDS, (shield) => String.fromCharCode(shield.codePointAt(0) - SHIELD));
}
