/** Answers the rules' questions about one text. All but the tokenizing is put off until a rule asks. */

import { Byte, words } from "../bytes/ascii.js";
import { bit } from "../bytes/numbers.js";
import { literal } from "../bytes/span.js";
import { codePointAt, previousCharacter } from "../bytes/utf8.js";
import { hashOf } from "../tokens/hashing.js";
import { C4Drop, keepC4Lines } from "./c4-lines.js";
import { traitsOf } from "./characters.js";
import { Count } from "./count.js";
import { Line, Repeats } from "./lines.js";
import { NGrams } from "./n-grams.js";
import { Is, Script } from "./traits.js";
import { ELLIPSIS, WordTokenizer } from "./word-tokenizer.js";

const STOP_WORDS = "the be to of and that have with";
const THREE_STOPS = literal("...");
const SHORT_LINE = 30;
const BULLET = 0x2022;

function lastCharacter(line: Line): i32 {
  return line.chunks > 0 ? codePointAt(previousCharacter(line.end)) : Byte.Space;
}

function countInLine(what: Count, line: Line): i32 {
  switch (what) {
    case Count.LineCharacters:
      return line.length;
    case Count.LineTokens:
      return line.tokens;
    case Count.Sentences:
      return line.sentences;
    case Count.ShortLines:
      return bit(line.length <= SHORT_LINE);
    case Count.BulletLines:
      return bit(codePointAt(line.start) === Byte.Dash || codePointAt(line.start) === BULLET);
    case Count.EllipsisLines:
      if (lastCharacter(line) === ELLIPSIS) return 1;
      return bit(line.end - 3 >= line.start && THREE_STOPS.isAt(line.end - 3, line.end));
    case Count.PunctuatedLines:
      return bit((traitsOf(lastCharacter(line)) & Is.Terminal) !== 0);
    default:
      return 1;
  }
}

export class Counter {
  private readonly text: WordTokenizer = new WordTokenizer();
  private readonly nGrams: NGrams = new NGrams();
  private readonly stopWords: i32[] = [];
  private readonly lineRepeats: Repeats = new Repeats();
  private readonly paragraphRepeats: Repeats = new Repeats();
  private hasLineRepeats: boolean = false;
  private hasParagraphRepeats: boolean = false;
  private hasC4Lines: boolean = false;
  private drop: C4Drop = C4Drop.None;

  constructor() {
    const list = words(STOP_WORDS);
    for (let index = 0; index < list.length; index++) this.stopWords.push(hashOf(list[index]));
  }

  /** The bytes are changed, and so is the one at `end`. */
  read(start: i32, end: i32): Script {
    this.text.read(start, end);
    this.nGrams.begin();
    this.hasLineRepeats = this.hasParagraphRepeats = this.hasC4Lines = false;
    return this.text.script;
  }

  count(what: Count, runLength: i32): i32 {
    const text = this.text;
    const tokens = text.tokens;
    switch (what) {
      case Count.One:
        return 1;
      case Count.Characters:
        return text.length;
      case Count.Tokens:
        return tokens.count;
      case Count.TokensWithLetter:
        return tokens.count - tokens.withoutLetter;
      case Count.Words:
        return tokens.count - tokens.marks;
      case Count.WordCharacters:
        return tokens.characters - tokens.markCharacters;
      case Count.StopWords:
        return this.countStopWords();
      case Count.NumberSigns:
        return text.numberSigns;
      case Count.Ellipses:
        return text.ellipses;
      case Count.Paragraphs:
        return this.paragraphs().total;
      case Count.RepeatedParagraphs:
        return this.paragraphs().count;
      case Count.RepeatedParagraphCharacters:
        return this.paragraphs().characters;
      case Count.CommonestRunCharacters:
        return this.nGrams.commonest(tokens, runLength);
      case Count.RepeatedRunCharacters:
        return this.nGrams.repeated(tokens, runLength);
      case Count.LoremIpsum:
        return bit(this.c4Drop() === C4Drop.LoremIpsum);
      case Count.CurlyBracket:
        return bit(this.c4Drop() === C4Drop.CurlyBracket);
      case Count.AllLines:
        return text.allLines;
      case Count.Newlines:
        return text.allLines - 1;
      case Count.LinesWithText:
        this.hasLineRepeats = false;
        return text.dropBlankLines();
      case Count.RepeatedLines:
        return this.lines().count;
      case Count.RepeatedLineCharacters:
        return this.lines().characters;
      default:
        return this.sumOverLines(what);
    }
  }

  private sumOverLines(what: Count): i32 {
    let sum = 0;
    for (let index = 0; index < this.text.filledLines; index++) sum += countInLine(what, this.text.lines[index]);
    return sum;
  }

  private countStopWords(): i32 {
    const tokens = this.text.tokens;
    let found = 0;
    for (let word = 0; word < this.stopWords.length; word++) {
      const hash = this.stopWords[word];
      let index = 0;
      while (index < tokens.count && tokens.hashes[index] !== hash) index++;
      found += bit(index < tokens.count);
    }
    return found;
  }

  private lines(): Repeats {
    if (!this.hasLineRepeats) this.lineRepeats.find(this.text.lines, this.text.filledLines, false);
    this.hasLineRepeats = true;
    return this.lineRepeats;
  }

  private paragraphs(): Repeats {
    if (!this.hasParagraphRepeats) this.paragraphRepeats.find(this.text.lines, this.text.filledLines, true);
    this.hasParagraphRepeats = true;
    return this.paragraphRepeats;
  }

  private c4Drop(): C4Drop {
    if (!this.hasC4Lines) {
      this.drop = keepC4Lines(this.text);
      this.hasC4Lines = true;
      this.hasLineRepeats = false;
    }
    return this.drop;
  }
}
