/** What a character is to MinHash's words. */

export const enum CharacterKind {
  Letter = 1,
  Separator,
  Digit,
  /** A word by itself, as in scripts without spaces. */
  Ideograph,
  /** Such as an accent. */
  Ignored,
}
