/** The streaming extractor: the bytes of a page in, the bytes of its text out. Reuse one for many pages. */

import { Attributes } from "../html/attributes.js";
import { Byte } from "../html/bytes.js";
import { ElementStack } from "../html/element-stack.js";
import { encodingOfLabel } from "../html/encodings.js";
import { OptionError } from "../html/option-error.js";
import { PageDecoder } from "../html/page-decoder.js";
import { Scanner } from "../html/scanner.js";
import { TagNames } from "../html/tag-names.js";
import { TreeBuilder } from "../html/tree-builder.js";
import type { MainContentWriter } from "./main-content/main-content-writer.js";
import type { MarkdownWriter } from "./markdown/markdown-writer.js";
import { Selection } from "./selection.js";
import type { TextOptions } from "./text-options.js";
import { TextRules } from "./text-rules.js";
import { TextWriter } from "./text-writer.js";
import type { PageWriter } from "./writer.js";

/** What is known about a page from outside it. */
export interface PageContext {
  /** The label in its HTTP header. */
  charset?: string;
  url?: string;
  /** It was served or named as XHTML. */
  xhtml?: boolean;
  /** The bytes are UTF-8 made from a string, so no label and no option applies to them. */
  decoded?: boolean;
}

export interface PageFacts {
  encoding: string;
  /** Nothing named the encoding. */
  guessed: boolean;
  /** Some bytes were not valid in the encoding, and became U+FFFD. */
  replaced: boolean;
  /** The media type of a file that is no page. Its text is empty. */
  binary: string | undefined;
  /** False if `select` was given and matched nothing. */
  selectMatched: boolean;
  title: string | undefined;
  lang: string | undefined;
}

/** The writers that the options ask for. They are half of the code, so a job that needs neither does not load them. */
export interface OptionalWriters {
  markdown: typeof MarkdownWriter | undefined;
  mainContent: typeof MainContentWriter | undefined;
}

const NO_CONTEXT: PageContext = {};
const NO_BYTES = new Uint8Array(0);

/** Rejects with an `OptionError` for a bad selector or encoding. */
export async function loadExtractor(options: TextOptions): Promise<PageExtractor> {
  const markdown = options.markdown ? await import("./markdown/markdown-writer.js") : undefined;
  const mainContent = options.mainContent ? await import("./main-content/main-content-writer.js") : undefined;
  const writers = { markdown: markdown?.MarkdownWriter, mainContent: mainContent?.MainContentWriter };
  return new PageExtractor(options, writers, true);
}

/** Every Buffer that it returns is a view of its own memory, valid until the next call. */
export class PageExtractor {
  /** There if `mainContent` is on. Training reads the outline of the last page from it. */
  readonly mainContent: MainContentWriter | undefined;
  private readonly names = new TagNames();
  private readonly writer: PageWriter;
  private readonly rules: TextRules;
  private readonly tree: TreeBuilder;
  private readonly scanner: Scanner;
  private readonly decoder: PageDecoder;
  private readonly encoding: string | undefined;
  private hasText = false;

  constructor(options: TextOptions, { markdown, mainContent }: OptionalWriters, usesFastLane: boolean) {
    this.encoding = options.encoding === undefined ? undefined : givenEncoding(options.encoding);
    const attributes = new Attributes();
    const stack = new ElementStack();
    const layout = markdown ? new markdown(() => this.rules.labels.base) : new TextWriter();
    this.mainContent = mainContent && new mainContent(layout, () => this.rules.labels.title);
    this.writer = this.mainContent ?? layout;
    this.rules = new TextRules(options, stack, attributes, Selection.of(options, this.names), this.writer);
    this.tree = new TreeBuilder(stack, attributes, this.mainContent?.watching(this.rules) ?? this.rules);
    const keepsInvalidReferences = options.invalidReferences === "keep";
    this.scanner = new Scanner(this.names, attributes, this.tree, { keepsInvalidReferences, usesFastLane });
    this.decoder = new PageDecoder((utf8, isLast) => this.scanner.write(utf8, isLast));
  }

  /** The text of a whole page, with no final newline. */
  extract(page: Uint8Array, context: PageContext = NO_CONTEXT): Buffer {
    this.begin(context);
    return this.finish(page);
  }

  begin(context: PageContext = NO_CONTEXT): void {
    this.tree.begin(context.xhtml === true);
    this.names.tidy();
    this.scanner.begin();
    this.decoder.begin(this.encoding, context.charset, context.decoded === true);
    this.writer.begin(context.url);
    this.rules.begin();
    this.hasText = false;
  }

  /** Returns the text that is settled so far, which may be none. Keeps no reference to the chunk. */
  write(chunk: Uint8Array): Buffer {
    this.decoder.write(chunk, false);
    return this.noted(this.writer.take());
  }

  /** Returns the rest of the text, with no final newline. */
  end(): Buffer {
    return this.finish(NO_BYTES);
  }

  /** Adds the newline that ends a file to what `extract` or `end` has just returned, unless the page had no text. */
  withFinalNewline(text: Buffer): Buffer {
    if (!this.hasText) return text;
    const line = Buffer.from(text.buffer, text.byteOffset, text.length + 1);
    line[text.length] = Byte.LineFeed;
    return line;
  }

  /** About the page that has just ended. */
  facts(): PageFacts {
    const { encoding, guessed, replaced, binary } = this.decoder;
    const { hasSelected, labels } = this.rules;
    return { encoding, guessed, replaced, binary, selectMatched: hasSelected, title: labels.title, lang: labels.lang };
  }

  private finish(lastChunk: Uint8Array): Buffer {
    this.decoder.write(lastChunk, true);
    this.tree.end();
    const scriptless = this.mainContent?.scriptlessMarkup;
    if (scriptless !== undefined) this.readFragment(scriptless);
    this.rules.end();
    return this.noted(this.writer.end());
  }

  private readFragment(markup: Buffer): void {
    this.tree.begin(false);
    this.scanner.begin();
    this.scanner.write(markup, true);
    this.tree.end();
  }

  private noted(text: Buffer): Buffer {
    this.hasText ||= text.length > 0;
    return text;
  }
}

function givenEncoding(label: string): string {
  const encoding = encodingOfLabel(label);
  if (encoding !== undefined) return encoding;
  throw new OptionError(
    `Unknown encoding ${JSON.stringify(label)}. Use a name such as utf-8, windows-1252 or shift_jis.`,
  );
}
