/** The text of one page as a Node stream. */

import { Transform, type TransformCallback } from "node:stream";
import type { PageOptions } from "../options/options.js";
import { CachedExtractor, refuseBinary } from "./extractor-cache.js";

const ENDS_IN_HIGH_SURROGATE = /[\ud800-\udbff]/;

class ExtractStream extends Transform {
  private readonly cached: CachedExtractor;
  private hasBegun = false;
  /** The first half of a character that was cut between two strings. */
  private halfCharacter = "";

  constructor(options: PageOptions | undefined) {
    super({ decodeStrings: false });
    this.cached = new CachedExtractor(options);
  }

  override _transform(chunk: Buffer | string, encoding: BufferEncoding, done: TransformCallback): void {
    if (chunk.length === 0) {
      done();
      return;
    }
    const isText = typeof chunk === "string" && /^utf-?8$/i.test(encoding);
    this.step(done, isText, () => {
      const bytes =
        typeof chunk !== "string" ? chunk : Buffer.from(isText ? this.wholeCharacters(chunk) : chunk, encoding);
      this.emitText(this.cached.extractor.write(bytes));
    });
  }

  override _flush(done: TransformCallback): void {
    const { extractor } = this.cached;
    this.step(done, false, () => {
      if (this.halfCharacter) this.emitText(extractor.write(Buffer.from(this.halfCharacter)));
      this.emitText(extractor.end());
      refuseBinary(extractor.facts());
      this.cached.release();
    });
  }

  /** The first chunk says whether the page is text already, so that its declared encoding no longer applies. */
  private step(done: TransformCallback, decoded: boolean, work: () => void): void {
    try {
      if (!this.hasBegun) this.cached.extractor.begin({ url: this.cached.url, decoded });
      this.hasBegun = true;
      work();
    } catch (error) {
      done(error as Error);
      return;
    }
    done();
  }

  private wholeCharacters(chunk: string): string {
    const text = this.halfCharacter + chunk;
    this.halfCharacter = ENDS_IN_HIGH_SURROGATE.test(text.slice(-1)) ? text.slice(-1) : "";
    return text.slice(0, text.length - this.halfCharacter.length);
  }

  private emitText(text: Buffer): void {
    // The extractor will write over its own memory.
    if (text.length > 0) this.push(Buffer.from(text));
  }
}

/** Returns a stream that takes one page, as bytes or strings, and gives its text in UTF-8 with no final newline. */
export function createExtractStream(options?: PageOptions): Transform {
  return new ExtractStream(options);
}
