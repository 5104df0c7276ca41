/** parse5, which builds a browser's tree, with a switch for each way in which we depart from that on purpose. */

import { type DefaultTreeAdapterMap, html, Parser, Token } from "parse5";

export const DEPARTURES = [
  "moved out of a table",
  "table tags with no table",
  "unclosed code",
  "frameset",
  "markup in a select",
] as const;
export type Departure = (typeof DEPARTURES)[number];

const TABLE_TAGS = /^(caption|col|colgroup|table|tbody|td|tfoot|th|thead|tr)$/;
const XHTML = /^\s*(<\?xml\s|<!doctype[^>]*xhtml)|<html[^>]*\sxmlns=["']?http:\/\/www.w3.org\/1999\/xhtml/i;

class DepartingParser extends Parser<DefaultTreeAdapterMap> {
  departures: readonly Departure[] = [];
  isXhtml = false;

  override _shouldFosterParentOnInsertion() {
    return !this.departures.includes("moved out of a table") && super._shouldFosterParentOnInsertion();
  }

  override _reconstructActiveFormattingElements() {
    if (this.departures.includes("unclosed code")) {
      const list = this.activeFormattingElements;
      for (let entry = list.newest; entry !== null; entry = entry.older) {
        if (entry.element?.tagName === "code" && !this.openElements.contains(entry.element)) list.removeEntry(entry);
      }
    }
    super._reconstructActiveFormattingElements();
  }

  override onStartTag(token: Token.TagToken) {
    if (token.tagName === "frameset" && this.departures.includes("frameset")) return;
    if (token.tagName !== "table") this.markIfStray(token);
    this.freeSelect(token);
    super.onStartTag(token);
    if (this.isXhtml && token.selfClosing && !token.ackSelfClosing && !TABLE_TAGS.test(token.tagName)) {
      this.tokenizer.state = 0;
      this.onEndTag({ ...token, type: Token.TokenType.END_TAG });
    }
  }

  override onEndTag(token: Token.TagToken) {
    this.markIfStray(token);
    this.freeSelect(token);
    super.onEndTag(token);
  }

  /** The standard now allows any markup in a `select`. parse5 still drops it, but not in an element it does not know. */
  private freeSelect(token: Token.TagToken) {
    if (token.tagName === "select" && this.departures.includes("markup in a select")) token.tagID = html.TAG_ID.UNKNOWN;
  }

  private markIfStray({ tagName }: Token.TagToken) {
    if (!this.departures.includes("table tags with no table") || !TABLE_TAGS.test(tagName)) return;
    const { current } = this.openElements;
    if (current === this.document) return;
    for (let node = current; node; node = node.parentNode) if (node.nodeName === "table") return;
    const marker = this.treeAdapter.createElement(
      /^t[dh]$/.test(tagName) ? "stray-cell" : "stray-row",
      html.NS.HTML,
      [],
    );
    this.treeAdapter.appendChild(current, marker);
  }
}

export function parseTree(page: string, departures: readonly Departure[]) {
  const parser = new DepartingParser();
  parser.departures = departures;
  parser.isXhtml = XHTML.test(page.slice(0, 4096));
  parser.tokenizer.write(page, true);
  return parser.document;
}
