/** The classes of characters that CommonMark's flanking rules tell apart. */

/** Parsers differ on symbols and on rare spaces, so each class says what may hold and what is sure to. */
export const enum CharacterClass {
  MayBeSpace = 1,
  MayBePunctuation = 2,
  /** Whitespace or punctuation to every parser: a delimiter beside it may have punctuation on its other side. */
  GivesRoom = 4,
  Word = 8,
  Space = MayBeSpace | GivesRoom,
  Punctuation = MayBePunctuation | GivesRoom,
  Bits = 15,
}

/** Bits above the class, for brackets and quotation marks. */
export const enum Bracket {
  Opening = 16,
  Closing = 32,
}
