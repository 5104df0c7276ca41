/** Reads any one tag, comment or declaration with htmlparser2's tokenizer. */

import { createRequire } from "node:module";
import type { Tokenizer, TokenizerCallbacks } from "htmlparser2";
import { ABSENT, type Attributes, Watched } from "./attributes.js";
import { Byte, isLetter, spells } from "./bytes.js";
import type { TagNames } from "./tag-names.js";
import { Read, type TokenSink } from "./token-sink.js";

const require = createRequire(import.meta.url);

/** The tokenizer takes strings, so it gets the bytes as Latin-1, in windows that grow from this size. */
const FIRST_WINDOW = 128;
const LARGEST_WINDOW = 1 << 16;

function ignore(): void {}

export class TokenizerReader {
  private readonly tokenizer: Tokenizer;
  /** Added to the tokenizer's offsets, it gives positions in the bytes. */
  private base = 0;
  private nameEnd = 0;
  private attributeStart = 0;
  private attributeEnd = 0;
  private valueStart = ABSENT;
  private valueEnd = ABSENT;
  private close: number = Read.Nothing;
  private endsWithSlash = false;

  constructor(
    private readonly names: TagNames,
    private readonly attributes: Attributes,
    private readonly sink: TokenSink,
  ) {
    // Loading it takes longer than many jobs do, so the first reader is made only when a page needs one.
    const { Tokenizer }: typeof import("htmlparser2") = require("htmlparser2");
    this.tokenizer = new Tokenizer({ decodeEntities: false }, this.callbacks());
  }

  /** Returns the position after the markup. Its `<` is followed by a letter, `/`, `!` or `?`, and at least one more byte. */
  read(bytes: Buffer, view: DataView, open: number, end: number): number {
    const isStartTag = isLetter(view.getUint8(open + 1));
    const isEndTag = view.getUint8(open + 1) === Byte.Slash && isLetter(view.getUint8(open + 2));
    const isComment = open + 4 <= end && spells(view, open, "<!--");
    // The opening is reworded where the tokenizer departs from the standard. As a start tag, an end tag may have a
    // quoted `>`. As `<?`, every other declaration ends at the first `>`, `<![CDATA[` and `</>` too.
    const opening = isStartTag || isEndTag ? "<" : isComment ? "<!" : "<?";
    const start = isStartTag ? open + 1 : open + 2;
    this.tokenize(opening, bytes, start, end);
    if (this.close === Read.Nothing) return Read.Nothing;

    if (isStartTag) {
      const isSelfClosing = this.endsWithSlash && view.getUint8(this.close - 1) === Byte.Slash;
      this.sink.startTag(this.names.read(view, start, this.nameEnd), isSelfClosing);
    } else if (isEndTag) {
      this.sink.endTag(this.names.read(view, start, this.nameEnd));
    } else {
      this.sink.comment(view, open, this.close + 1);
    }
    return this.close + 1;
  }

  private tokenize(opening: string, bytes: Buffer, start: number, end: number): void {
    this.attributes.clear();
    this.base = start - opening.length;
    this.close = Read.Nothing;
    this.tokenizer.reset();
    this.tokenizer.write(opening);
    let size = FIRST_WINDOW;
    for (
      let position = start;
      position < end && this.close === Read.Nothing;
      size = Math.min(size * 2, LARGEST_WINDOW)
    ) {
      this.tokenizer.write(bytes.toString("latin1", position, Math.min(position + size, end)));
      position += size;
    }
  }

  private stop(close: number, endsWithSlash: boolean): void {
    this.close = this.base + close;
    this.endsWithSlash = endsWithSlash;
    this.tokenizer.pause();
  }

  private callbacks(): TokenizerCallbacks {
    return {
      onopentagname: (_start, end) => {
        this.nameEnd = this.base + end;
      },
      onattribname: (start, end) => {
        this.attributeStart = this.base + start;
        this.attributeEnd = this.base + end;
        this.valueStart = ABSENT;
        this.valueEnd = ABSENT;
      },
      onattribdata: (start, end) => {
        if (this.valueStart === ABSENT) this.valueStart = this.base + start;
        this.valueEnd = this.base + end;
      },
      onattribend: () => {
        this.attributes.add(this.attributeStart, this.attributeEnd, this.valueStart, this.valueEnd);
        this.attributes.watched = Watched.Value | Watched.Style;
      },
      onopentagend: (close) => this.stop(close, false),
      onselfclosingtag: (close) => this.stop(close, true),
      oncomment: (_start, close) => this.stop(close, false),
      // Raw text is found by the scanner, which knows the open elements. This turns the tokenizer's own search off.
      isInForeignContext: () => true,
      onattribentity: ignore,
      oncdata: ignore,
      onclosetag: ignore,
      ondeclaration: ignore,
      onend: ignore,
      onprocessinginstruction: ignore,
      ontext: ignore,
      ontextentity: ignore,
    };
  }
}
