/** Changes to JSON text that let every reader take it. */

/** Each escape is matched, so that the `ud800` after an escaped backslash is not taken for one. */
const ESCAPE = /\\(?:ud[89ab]..\\ud[c-f]..|(ud[89a-f]..)|.)/gi;
const SURROGATE = /\\ud[89a-f]/i;

export function unicodeEscape(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

/** Half of a pair is no character, and DuckDB and pyarrow refuse a whole file for one. It becomes U+FFFD. */
export function withoutLoneSurrogates(json: string): string {
  return SURROGATE.test(json) ? json.replace(ESCAPE, (whole, lone) => (lone ? "\\ufffd" : whole)) : json;
}
