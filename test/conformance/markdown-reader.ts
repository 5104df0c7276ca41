/** Reads Markdown back with micromark, a CommonMark and GFM parser that shares nothing with the product. */

import { execSync } from "node:child_process";
import { micromark } from "micromark";
import { gfm, gfmHtml } from "micromark-extension-gfm";
import { math } from "micromark-extension-math";

/** Another parser to use in its place: a shell command from Markdown to HTML, such as `cmark-gfm --unsafe -e table`. */
const OTHER_PARSER = process.env.MARKDOWN_PARSER;

/** A formula keeps its source, inside `var`. */
const HANDLERS = {
  enter: {
    // After a paragraph in a tight list, micromark's HTML writer would drop the line ends of code.
    codeFencedFence() {
      this.setData("slurpAllLineEndings");
    },
    mathText() {
      this.buffer();
    },
  },
  exit: {
    mathText(token) {
      this.resume();
      this.raw(`<var>${this.encode(this.sliceSerialize(token))}</var>`);
    },
  },
};

/** Raw HTML and every scheme are let through, so that any that we wrote by mistake would show. */
export function render(markdown: string, readsFormulas = false): string {
  if (OTHER_PARSER) return execSync(OTHER_PARSER, { input: markdown, encoding: "utf8", maxBuffer: 1 << 30 });
  return micromark(markdown, {
    allowDangerousHtml: true,
    allowDangerousProtocol: true,
    extensions: readsFormulas ? [gfm(), { text: math().text }] : [gfm()],
    htmlExtensions: [gfmHtml(), HANDLERS],
  });
}
