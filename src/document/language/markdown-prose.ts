/** Takes out of our own Markdown what says nothing of its language: code, and the targets of links and images. */

const MOST_BYTES = 1 << 20;
/** An escape, so that it opens nothing; a code span or a fenced block; a target; an address as a link's text. */
const MARKUP = /\\.|(`+)([\s\S]*?)(?:(?<!`)\1(?!`)|$)|\]\([^ \n)]*|https?:\/\/[^ \n\]]*/g;
const CODE_SIGNS = /[#$(/;<=_{]|--/g;
const MOST_SIGNS_IN_PROSE = 0.01;

/** Mail archives and standards keep their prose in `pre`, which makes a block that names no language. */
function isProseBlock(content: string): boolean {
  return content.startsWith("\n") && (content.match(CODE_SIGNS)?.length ?? 0) <= MOST_SIGNS_IN_PROSE * content.length;
}

export function markdownProse(markdown: Buffer): Buffer {
  if (!markdown.includes("`") && !markdown.includes("](")) return markdown;
  // The markup is ASCII, so the bytes need no decoding.
  const prose = markdown
    .toString("latin1", 0, MOST_BYTES)
    .replace(MARKUP, (_markup, _fence, content = "") => (isProseBlock(content) ? content : ""));
  return Buffer.from(prose, "latin1");
}
