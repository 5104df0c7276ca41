/** What a file's name, or the type that a server gave, says of a page. */

/** The extension of a page, plain or compressed. */
export const PAGE_EXTENSION = /\.(html?|xhtml|shtml|mht|mhtml)(\.gz|\.zstd?)?$/i;

const PAGE_TYPE = /\b(?:text\/html|application\/(xhtml)\+xml)\b/i;
const CHARSET = /^.*charset\s*=\s*["']?([^\s"';,]+)/i;

export function isNamedXhtml(name: string): boolean {
  return /\.xhtml(\.\w+)?$/i.test(name);
}

export function isPageType(mediaType: string): boolean {
  return PAGE_TYPE.test(mediaType);
}

/** Of several charsets, as when two headers are joined, the last counts. */
export function describeType(mediaType: string): { charset: string | undefined; xhtml: boolean } {
  return { charset: CHARSET.exec(mediaType)?.[1], xhtml: PAGE_TYPE.exec(mediaType)?.[1] !== undefined };
}
