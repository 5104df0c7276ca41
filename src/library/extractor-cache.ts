/** Keeps extractors between library calls, since making one costs more than extracting a small page. */

import { PageExtractor, type PageFacts } from "../extractor/page-extractor.js";
import type { PageOptions } from "../options/options.js";
import { readPageOptions } from "../options/settings.js";

const MOST_KEPT = 8;

/** Idle extractors, by their options. */
const idle = new Map<string, PageExtractor | undefined>();

/** The bytes are a binary file, such as a PDF or an image. */
export class NotHtmlError extends Error {
  override readonly name = "NotHtmlError";
}

export function refuseBinary({ binary }: PageFacts): void {
  if (binary !== undefined) throw new NotHtmlError(`The input is not HTML but ${binary}.`);
}

export class CachedExtractor {
  readonly extractor: PageExtractor;
  readonly url: string | undefined;
  private readonly key: string = "{}";

  constructor(options: PageOptions | undefined) {
    const valid = options === undefined ? undefined : readPageOptions(options);
    if (valid !== undefined) {
      this.url = valid.url;
      valid.url = undefined;
      this.key = JSON.stringify(valid);
    }
    this.extractor = idle.get(this.key) ?? new PageExtractor({ ...valid, textOnly: true });
    if (idle.size >= MOST_KEPT && !idle.has(this.key)) idle.delete(idle.keys().next().value as string);
    idle.set(this.key, undefined);
  }

  /** Only after a page that ended well: an extractor that threw is not used again. */
  release(): void {
    if (idle.has(this.key)) idle.set(this.key, this.extractor);
  }
}
