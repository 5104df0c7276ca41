/** Compares the elements around each character of a page with those around it in the rendered Markdown. */

import { parse } from "parse5";
import type { Place, Word } from "./markdown-outline.js";
import { attribute, lineage, subtree, textIn } from "./tree.js";

export interface MarkdownComparison {
  /** Characters whose places were compared. */
  characters: number;
  /** Differences of the kinds that docs/markdown.md lists, each with the words at which it shows. */
  kinds: Map<string, string[]>;
  unexplained: string[];
}

export const PAGE_URL = "https://example.com/folder/page.html";
const SAFE_TARGET = /^(https?|ftps?|mailto|tel|sms):/i;

export class Findings implements MarkdownComparison {
  characters = 0;
  readonly kinds = new Map<string, string[]>();
  readonly unexplained: string[] = [];

  /** The first kind whose condition holds explains the difference. */
  add(difference: string, conditions: Record<string, unknown> = {}): void {
    const kind = Object.keys(conditions).find((name) => conditions[name]);
    if (kind !== undefined && !this.kinds.has(kind)) this.kinds.set(kind, []);
    const list = kind === undefined ? this.unexplained : this.kinds.get(kind);
    if (list.at(-1) !== difference) list.push(difference);
  }
}

function resolved(target: string | undefined, base: string): string | undefined {
  const url = target ? URL.parse(target.trimEnd(), base)?.href : undefined;
  // The renderer encodes more characters than the URL standard does.
  return url !== undefined && SAFE_TARGET.test(url) ? unescape(unescape(url)) : undefined;
}

/** The URLs in an image's attributes, in the sources of its picture, and in a `noscript` near it. */
function namedTargets(image): string[] {
  const near = subtree(lineage(image, 3).at(-1)).flatMap((node) => {
    if (node.nodeName === "noscript") return subtree(parse(textIn(node)));
    return node === image || node.nodeName === "source" ? [node] : [];
  });
  const values = near.flatMap(({ attrs }) => attrs ?? []).map(({ value }) => value);
  return values.flatMap((value) => [value, ...value.split(/,?\s+(?:[\d.]+[wx]\s*,\s*)?/)]);
}

/** Emoji and formulas. */
export const isText = (image) => !/^\p{L}/u.test(attribute(image, "alt")) || /tex|math/.test(attribute(image, "src"));
const isInInnerTable = (place?: Place) =>
  lineage(place?.cell, 99).filter(({ nodeName }) => nodeName === "table").length > 1;

export class PlaceCheck {
  private last: [Place, Place] | undefined;

  constructor(
    private readonly findings: Findings,
    private readonly base: string | undefined,
    private readonly hasViewer: boolean,
  ) {}

  skip(): void {
    this.last = undefined;
  }

  word(expected: Word, actual: Word): void {
    this.findings.characters += expected.text.length;
    const isEven = (role: string) => expected.places.every((place) => place[role] === expected.places[0][role]);
    const isUniform = ["strong", "emphasis", "struck", "code", "link"].every(isEven) && !expected.touchesImage;
    expected.places.forEach((page, index) => {
      const ours = actual.places[index];
      if (/\p{Cf}/u.test(expected.text[index])) return;
      if (this.last?.[0] === page && this.last[1] === ours) return;
      const length = actual.places.lastIndexOf(ours) + 1 - index;
      const isAtEdge = !isUniform || !/[\p{L}\p{N}]/u.test(expected.text.substr(index, length));
      const report = (what: string, conditions = {}) => this.findings.add(`${what} at "${expected.text}"`, conditions);
      this.blocks(page, ours, report);
      if (!page.listing && !ours.listing && !ours.formula) this.inlines(page, ours, isAtEdge, report);
      this.last = [page, ours];
    });
  }

  private blocks(page: Place, ours: Place, report): void {
    const [lastPage, lastOurs] = this.last ?? [];
    const starts = (role: string) => lastPage && (page[role] !== lastPage[role]) !== (ours[role] !== lastOurs[role]);
    const flattened = {
      "blocks in a cell": ours.cell || lastOurs?.cell,
      "blocks in code": page.listing || lastPage?.listing || (ours.listing && !page.listing) || lastOurs?.listing,
    };
    const nesting = {
      ...flattened,
      "list without items": [page, lastPage].some((place) => place?.isLoose || place?.isBetweenItems),
      "Word list": page.wordItem || lastPage?.wordItem,
      "table made of roles": page.ariaTable || lastPage?.ariaTable,
      "very deep nesting": page.path.length > 16,
    };
    if (page.path !== ours.path) report(`nesting ${page.path} became ${ours.path}`, nesting);
    for (const role of ["quote", "list", "item"]) if (starts(role)) report(`edge of ${role}`, nesting);
    if (page.path === ours.path && page.item?.number !== ours.item?.number) {
      const siblings = page.item?.parentNode.childNodes ?? [];
      report("number", {
        ...nesting,
        "empty item": siblings.some((item) => item.nodeName === "li" && !item.hasText),
        "numbers out of order": page.list?.step < 0 || siblings.some((item) => attribute(item, "value") !== undefined),
      });
    }
    if (page.heading?.nodeName !== ours.heading?.nodeName) {
      const holdsBlocks = !ours.heading && (page.heading.hasText || page.cell || page.heading.hasImage);
      report("heading", { ...flattened, "blocks in a heading": holdsBlocks });
    }
    if (!page.listing !== !ours.listing) {
      report("code block", {
        "blocks in a cell": ours.cell && ours.code,
        "lines of code outside pre": ours.listing && (page.code || page.styled || this.hasViewer),
      });
    } else if (page.listing && lastPage?.listing && starts("listing")) {
      report("edge of code block", { "lines of code outside pre": this.hasViewer, ...flattened });
    }
    if (page.cell && !ours.cell) report("cell", { "layout table": true });
    if (ours.cell && (page.cell?.column !== ours.cell.column || (lastOurs?.cell && starts("row")))) {
      report("row or column", {
        "text between cells": page.cell?.parentNode !== page.row,
        "table made of roles": page.ariaTable,
        "table in a cell": [page, lastPage].some(isInInnerTable),
      });
    }
    for (const element of [page.item, page.heading]) if (element) element.hasText = true;
  }

  private inlines(page: Place, ours: Place, isAtEdge: boolean, report): void {
    const unclosed = { "unclosed formatting": page.isReopened };
    for (const role of ["strong", "emphasis", "struck"]) {
      const isTerm = role === "strong" && page.term && !ours.heading && !ours.cell;
      if (!(page[role] || isTerm) === !ours[role]) continue;
      const isLost = !ours[role];
      report(role, {
        ...unclosed,
        "emphasis in code or a description": isLost && (page.code || page.monospace || page.image),
        "emphasis with no room": isLost && (isAtEdge || (page.strong && page.emphasis && page.struck)),
      });
    }
    if (!(page.code || (page.monospace && !page.image)) !== !ours.code)
      report("inline code", {
        "code that cannot be a span": page.code && /\\\||\]:/.test(textIn(ours.cell ?? ours.link ?? {})),
      });
    const target = attribute(ours.link, "href");
    const wanted = this.base && resolved(attribute(page.link, "href"), this.base);
    if (resolved(target, PAGE_URL) !== wanted || (target !== undefined && wanted === undefined)) {
      const isBare = wanted === undefined && /^(www\.|https?:\/\/|[^:]+@)/i.test(textIn(ours.link));
      report(`link ${wanted} became ${target}`, {
        "bare URL": isBare,
        ...unclosed,
        "link around many blocks": target === undefined && page.link.isWritten,
      });
    } else if (page.link) {
      page.link.isWritten = true;
    }
    this.image(page.image, resolved(attribute(ours.image, "src"), PAGE_URL), report);
  }

  private image(image, target: string | undefined, report): void {
    const source = this.base && resolved(attribute(image, "src"), this.base);
    if (target === source) return;
    const isNamed = image && target && namedTargets(image).some((other) => resolved(other, this.base) === target);
    report(`image ${source} became ${target}`, {
      "image that loads late": isNamed,
      "image as text": image && isText(image),
    });
  }
}
