/** What the quality rules count in a text. Lengths are in code points. */

export const enum Count {
  One,
  Characters,
  Tokens,
  TokensWithLetter,
  Words,
  WordCharacters,
  /** Different ones. */
  StopWords,
  NumberSigns,
  Ellipses,
  Paragraphs,
  RepeatedParagraphs,
  RepeatedParagraphCharacters,
  /** These two take the length of the runs, which must rise from call to call. */
  CommonestRunCharacters,
  RepeatedRunCharacters,
  /** 1 or 0. These two make C4's pass: after it, only the counts below are right, and are of the lines that it kept. */
  LoremIpsum,
  CurlyBracket,
  AllLines,
  Newlines,
  /** The rest are of the lines that are not empty. Once this one has been counted, nor are they only spaces. */
  LinesWithText,
  Lines,
  RepeatedLines,
  RepeatedLineCharacters,
  LineCharacters,
  LineTokens,
  Sentences,
  ShortLines,
  BulletLines,
  EllipsisLines,
  PunctuatedLines,
}
