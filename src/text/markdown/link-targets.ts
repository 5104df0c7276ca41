/** Turns the target of a link or image into a Markdown destination: resolved, safe to follow, and escaped. */

/** No other scheme is kept: `javascript:`, `vbscript:` and `data:` carry scripts, and an unknown one may. */
const SAFE_SCHEME = /^(?:https?|ftps?|mailto|tel|sms):/i;
const SCHEME = /^[a-z][a-z\d+.-]*:/i;
/** What the URL standard ignores: control characters and spaces at the start, and tabs and newlines anywhere. */
const IGNORED = /^[\0- ]+|[\t\n\r]/g;
const NEEDS_CARE = /[\0- "<>\\`|()\x7f]|&#?\w+;/;
const NOT_IN_DESTINATION = /[\0- "<>\\`|\x7f]/g;
const BALANCED = /^[^()]*(?:\([^()]*\)[^()]*)*$/;
/** A target that needs no escape, and that resolving would leave as it is or only put the origin before. */
const PLAIN = /^(?:https?:\/\/[\w.-]+)?\/(?![/.])[\w~,=+/.%-]*(?:[?#][\w~,=+/.?#%&:-]*)?$/;
const DOT_SEGMENT = /\/(?:\.|%2e)/i;
const LONGEST_TARGET = 8192;
/** Every relative link repeats it. */
const LONGEST_BASE = 2048;

function parse(url: string, base: string | undefined): URL | undefined {
  return URL.parse(url, base) ?? undefined;
}

export class LinkTargets {
  private pageUrl: string | undefined;
  private declaredBase: string | undefined;
  private isBaseKnown = false;
  private base: string | undefined;
  private origin = "";

  /** `baseOfPage` gives the `href` of the page's `base` element, once that has been read. */
  constructor(private readonly baseOfPage: () => string | undefined) {}

  begin(pageUrl: string | undefined): void {
    this.pageUrl = pageUrl;
    this.isBaseKnown = false;
  }

  /** Returns "" for a target that is not kept. */
  destinationOf(target: string): string {
    if (target === "" || target.length > LONGEST_TARGET) return "";
    const isPlain = PLAIN.test(target);
    if (isPlain && target[0] !== "/") return target;
    if (!this.isBaseKnown || this.declaredBase !== this.baseOfPage()) this.findBase();
    if (isPlain && (this.base === undefined || !DOT_SEGMENT.test(target))) return this.origin + target;
    const written = target.replace(IGNORED, "").trimEnd();
    const url = this.base === undefined ? written : (parse(written, this.base)?.href ?? "");
    return SCHEME.test(url) && !SAFE_SCHEME.test(url) ? "" : escaped(url);
  }

  private findBase(): void {
    this.isBaseKnown = true;
    this.declaredBase = this.baseOfPage();
    const page = this.pageUrl === undefined ? undefined : parse(this.pageUrl, undefined);
    const declared = this.declaredBase === undefined ? undefined : parse(this.declaredBase, page?.href);
    const base = [declared, page].find(
      (url) => url && /^(?:https?|ftp):/.test(url.href) && url.href.length <= LONGEST_BASE,
    );
    // A password in the page's own URL is not the page's to publish.
    if (base !== undefined) base.username = base.password = "";
    this.base = base?.href;
    this.origin = escaped(base?.origin ?? "");
  }
}

function escaped(url: string): string {
  if (!NEEDS_CARE.test(url)) return url;
  const encoded = url.replace(NOT_IN_DESTINATION, encodeURIComponent).replace(/&(?=#?\w+;)/g, "\\&");
  return BALANCED.test(encoded) ? encoded : encoded.replace(/[()]/g, "\\$&");
}
