/** Tells a page from other files where the name does not, as with `install` or `view.php?page=2` in a mirror. */

import { isGzip } from "../../storage/codecs/codecs.js";
import { archiveFormat } from "../formats.js";
import { PAGE_EXTENSION } from "../page-names.js";

export const SNIFFED_BYTES = 4096;

/** Files that are never pages, and so are not opened. */
const OTHER_KINDS = {
  text: "txt text md markdown mdx rst csv tsv log tex srt vtt ics vcf eml mbox",
  data: "xml rss atom rdf xsl xslt xsd dtd opml yaml yml toml ini conf cfg sql db sqlite cdx cdxj idx map webmanifest",
  code: "css scss less js mjs cjs jsx ts tsx vue svelte astro c h cc cpp java go rs rb sh wasm class jar pyc o so dll exe",
  templates: "ejs erb hbs j2 jinja jinja2 liquid mustache njk tmpl tpl twig",
  copies: "bak old orig rej swp tmp part partial crdownload svn-base crc lock",
  images: "png jpg jpeg gif webp avif svg svgz ico bmp tif tiff heic psd cur",
  fonts: "woff woff2 ttf otf eot",
  media: "mp3 mp4 m4a m4v m3u8 ogg ogv oga opus wav flac webm avi mov mkv mpg mpeg wmv flv swf",
  documents: "pdf ps eps doc docx xls xlsx ppt pptx odt ods odp rtf mht mhtml wet wat arc",
  packages: "bz2 xz lz4 7z rar br iso dmg deb rpm apk msi bin pack",
};
const OTHER_EXTENSIONS = new Set(Object.values(OTHER_KINDS).flatMap((kinds) => kinds.split(" ")));

/** Blanks, comments and an XML declaration, which say nothing of what follows. */
const PROLOGUE = /^(?:\s+|<!--.*?-->|<\?xml\s[^>]*>)*/s;
/** The tags by which browsers sniff HTML (the MIME Sniffing Standard), and the others with which a page can start. */
const OPENING =
  /^<(!doctype\s+html|html|head|script|iframe|h[1-6]|div|font|table|a|style|title|b|body|br|p|meta|link|base|frameset|center|main|article|section|header|nav)[\s/>]/i;

/** A mirror keeps a page's query in its name. */
export const withoutQuery = (name: string): string => name.replace(/\?.*/s, "");

/** False if the name shows that the file is no page. */
export function mayBePage(name: string): boolean {
  const stem = withoutQuery(name);
  const [, extension = ""] = /\.([\w-]+)$/.exec(stem.replace(/\.(gz|zstd?)$/i, "")) ?? [];
  return !OTHER_EXTENSIONS.has(extension.toLowerCase()) && !name.endsWith("~") && archiveFormat(stem) === undefined;
}

/** As in `index.html?x=1`. */
export function isPageWithQuery(name: string): boolean {
  return PAGE_EXTENSION.test(withoutQuery(name));
}

export async function startsAsHtml(head: Buffer): Promise<boolean> {
  const content = isGzip(head) ? (await import("../../storage/codecs/gzip.js")).gunzipHead(head) : head;
  if (content === undefined) return false;
  const bytes = content.subarray(0, SNIFFED_BYTES);
  // Without a byte order mark, tags are ASCII.
  const text =
    bytes[0] < 0x80
      ? bytes.toString("latin1")
      : (await import("@exodus/bytes/encoding-lite.js")).legacyHookDecode(bytes, "utf-8");
  const start = text.replace(PROLOGUE, "");
  // A licence may run on past the bytes that we have.
  return OPENING.test(start) || (start.startsWith("<!--") && bytes.length === SNIFFED_BYTES);
}
