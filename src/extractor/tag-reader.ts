/** Reads one irregular tag with htmlparser2's tokenizer. */

import { Tokenizer, type TokenizerCallbacks } from "htmlparser2";
import { Byte } from "../core/bytes/byte.js";

/** The tokenizer takes strings, so it gets the bytes as Latin-1, in windows that grow from this size. */
const FIRST_WINDOW = 128;
const LARGEST_WINDOW = 1 << 16;
const NONE = -1;

function ignore(): void {}

/** An end tag is read as a start tag, since it too may have a quoted `>`. */
export class TagReader {
  /** What `tokenizeTag` replies. */
  words: number[] = [];
  private readonly tokenizer: Tokenizer = new Tokenizer({ decodeEntities: false }, this.callbacks());
  /** Added to the tokenizer's offsets, it gives addresses. */
  private base = 0;
  private close = NONE;

  read(bytes: Buffer, nameStart: number, end: number): number {
    this.words = [0];
    this.base = nameStart - 1;
    this.close = NONE;
    this.tokenizer.reset();
    this.tokenizer.write("<");
    for (let at = nameStart, size = FIRST_WINDOW; at < end && this.close === NONE; ) {
      this.tokenizer.write(bytes.toString("latin1", at, Math.min(at + size, end)));
      at += size;
      size = Math.min(size * 2, LARGEST_WINDOW);
    }
    // The tokenizer would also take `/ >` for the end of a tag that closes itself.
    if (bytes[this.close - 1] !== Byte.Slash) this.words[0] = 0;
    return this.close;
  }

  private stop(close: number, isSelfClosing: boolean): void {
    this.close = this.base + close;
    this.words[0] = Number(isSelfClosing);
    this.tokenizer.pause();
  }

  private callbacks(): TokenizerCallbacks {
    return {
      onattribname: (start, end) => this.words.push(this.base + start, this.base + end, NONE, NONE),
      onattribdata: (start, end) => {
        if (this.words.at(-2) === NONE) this.words[this.words.length - 2] = this.base + start;
        this.words[this.words.length - 1] = this.base + end;
      },
      onopentagend: (close) => this.stop(close, false),
      onselfclosingtag: (close) => this.stop(close, true),
      // Raw text is found by the core, which knows the open elements. This turns the tokenizer's own search off.
      isInForeignContext: () => true,
      onattribend: ignore,
      onattribentity: ignore,
      oncdata: ignore,
      onclosetag: ignore,
      oncomment: ignore,
      ondeclaration: ignore,
      onend: ignore,
      onopentagname: ignore,
      onprocessinginstruction: ignore,
      ontext: ignore,
      ontextentity: ignore,
    };
  }
}
