/** Joins the parts that take one page at a time from UTF-8 to text. */

import { ByteBuffer } from "./bytes/byte-buffer.js";
import { Span } from "./bytes/span.js";
import { Attributes } from "./html/attributes.js";
import { ElementStack } from "./html/element-stack.js";
import { MarkupReader } from "./html/markup-reader.js";
import { IN_TEXT, IN_TEXT_KEEPING_INVALID } from "./html/references.js";
import { Tokenizer } from "./html/tokenizer.js";
import { TreeBuilder } from "./html/tree-builder.js";
import { TreeHandler } from "./html/tree-handler.js";
import { MainContentWriter } from "./main-content/main-content-writer.js";
import { MarkdownWriter } from "./markdown/markdown-writer.js";
import { CandidateCollector } from "./metadata/candidate-collector.js";
import { Option } from "./options.js";
import { PageMetadata } from "./text/page-metadata.js";
import { Selection } from "./text/selection.js";
import { TextRules } from "./text/text-rules.js";
import { TextWriter } from "./text/text-writer.js";
import { PageWriter } from "./text/writer.js";

const fragment = new ByteBuffer();

function layoutFor(options: i32, metadata: PageMetadata): PageWriter {
  if (options & Option.Markdown) return new MarkdownWriter(metadata);
  return new TextWriter();
}

export class PageExtractor {
  readonly metadata: PageMetadata;
  readonly selection: Selection;
  readonly rules: TextRules;
  /** There if main content is asked for. */
  readonly mainContent: MainContentWriter | null;
  /** There if metadata is asked for. */
  readonly collector: CandidateCollector | null;
  private readonly writer: PageWriter;
  private readonly tree: TreeBuilder;
  private readonly tokenizer: Tokenizer;

  /** Takes `Option` bits. */
  constructor(options: i32) {
    const metadata = new PageMetadata();
    const selection = new Selection((options & Option.DropHidden) !== 0);
    const attributes = new Attributes();
    const stack = new ElementStack();
    const layout = layoutFor(options, metadata);
    const mainContent: MainContentWriter | null =
      options & Option.MainContent ? new MainContentWriter(layout, metadata, (options & Option.Links) !== 0) : null;
    const writer: PageWriter = mainContent === null ? layout : mainContent;
    const rules = new TextRules(options, stack, selection, metadata, writer);
    const handler: TreeHandler = mainContent === null ? rules : mainContent.watching(rules);
    const collector: CandidateCollector | null = options & Option.Metadata ? new CandidateCollector(handler) : null;
    const tree = new TreeBuilder(stack, attributes, collector === null ? handler : collector);
    const markup = new MarkupReader(attributes, tree, !(options & Option.HostReadsAttributes));
    this.metadata = metadata;
    this.selection = selection;
    this.rules = rules;
    this.mainContent = mainContent;
    this.collector = collector;
    this.writer = writer;
    this.tree = tree;
    this.tokenizer = new Tokenizer(
      tree,
      markup,
      options & Option.KeepInvalidReferences ? IN_TEXT_KEEPING_INVALID : IN_TEXT,
      rules.boundary,
    );
  }

  begin(isXhtml: boolean): void {
    this.tree.begin(isXhtml);
    this.tokenizer.begin();
    this.writer.begin();
    this.selection.begin();
    this.rules.begin();
    const collector = this.collector;
    if (collector !== null) collector.begin();
  }

  /** Takes whole characters, and returns the text that is settled so far. */
  write(start: i32, end: i32): Span {
    this.tokenizer.write(start, end, false);
    return this.writer.take();
  }

  /** Takes the last characters, and returns the rest of the text. */
  end(start: i32, end: i32): Span {
    this.tokenizer.write(start, end, true);
    this.tree.end();
    const mainContent = this.mainContent;
    if (mainContent !== null) {
      this.readFragment(mainContent.scriptlessMarkup());
      // What selectors have taken from a page must not come back.
      if (!this.selection.hasSelectors) this.readFragment(mainContent.linkedArticleMarkup());
    }
    this.rules.end();
    return this.writer.end();
  }

  /** Reads a copy, because the markup may itself have a `noscript`. */
  private readFragment(markup: Span): void {
    if (markup.length === 0) return;
    fragment.assign(markup.start, markup.end);
    this.tree.begin(false);
    this.tokenizer.begin();
    this.tokenizer.write(fragment.start, fragment.end, true);
    this.tree.end();
  }
}
