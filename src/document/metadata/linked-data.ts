/** Reads what a page's JSON-LD says of the page itself. */

import { decodeHTML } from "entities/decode";
import { parseJsonLd } from "../../extractor/json-ld.js";
import { type Candidate, tidy } from "./page-candidates.js";

type Node = Record<string, unknown>;

const MOST_DEPTH = 4;
const LONGEST_VALUE = 2048;
const MOST_NODES = 200;
/** The members under which the page's own subject may stand. Others hold comments, reviews and related pages. */
const WRAPPERS = ["@graph", "mainEntity", "mainEntityOfPage"];
const ARTICLE = /Article|Posting|Report|Recipe|Question|HowTo|^Review|Blog/i;
const NOT_THE_PAGE = /Organization|Person|WebSite|Image|Breadcrumb|Comment|Product|Business|Event|Answer|^$/i;

/** The start of a script whose one subject is never read. Such scripts are often a page's longest. */
const OTHER_SUBJECT =
  /^\s*\{\s*(?:"@context"\s*:\s*"[^"]*"\s*,\s*)?"@type"\s*:\s*"(?:BreadcrumbList|Product|ProductGroup|ImageObject)"/;

function nodesIn(value: unknown): Node[] {
  return (Array.isArray(value) ? value : [value]).filter((each) => typeof each === "object" && each !== null);
}

function typeOf(node: Node): string {
  const type = node["@type"];
  return Array.isArray(type)
    ? type.filter((each) => typeof each === "string").join(" ")
    : typeof type === "string"
      ? type
      : "";
}

/** Publishers often escape these strings as if they were HTML. */
function textOf(value: unknown): string | undefined {
  const first = Array.isArray(value) ? value[0] : value;
  const text = typeof first === "object" && first !== null ? first["@value"] : first;
  return typeof text === "string"
    ? tidy(decodeHTML(text.slice(0, LONGEST_VALUE))).toWellFormed() || undefined
    : undefined;
}

export class LinkedData {
  private readonly nodes: Node[] = [];
  /** The nodes that may describe the page, articles first. */
  private readonly subjects: Node[];

  constructor(scripts: Candidate[]) {
    for (const script of scripts) if (!OTHER_SUBJECT.test(script.valueStart)) this.add(parseJsonLd(script.value), 0);
    const articles = this.nodes.filter((node) => ARTICLE.test(typeOf(node)));
    const others = this.nodes.filter((node) => !articles.includes(node) && !NOT_THE_PAGE.test(typeOf(node)));
    this.subjects = [...articles, ...others];
  }

  text(member: string): string | undefined {
    for (const subject of this.subjects) {
      const text = textOf(subject[member]);
      if (text !== undefined) return text;
    }
    return undefined;
  }

  /** The names of the people or organizations in a member, which may be given by reference. */
  names(member: string): string[] {
    for (const subject of this.subjects) {
      const names = [subject[member]]
        .flat()
        .slice(0, 50)
        .flatMap((each) => this.nameOf(each) ?? []);
      if (names.length > 0) return names;
    }
    return [];
  }

  siteName(): string | undefined {
    return this.names("publisher")[0] ?? textOf(this.nodes.find((node) => typeOf(node) === "WebSite")?.name);
  }

  private nameOf(value: unknown): string | undefined {
    const [node] = nodesIn(value);
    if (node === undefined) return textOf(value);
    const id = node["@id"];
    return textOf(node.name ?? (id && this.nodes.find((other) => other["@id"] === id && other.name)?.name));
  }

  private add(value: unknown, depth: number): void {
    for (const node of nodesIn(value)) {
      if (this.nodes.length === MOST_NODES) return;
      this.nodes.push(node);
      // The questions of a list of frequent ones are not the page.
      if (depth < MOST_DEPTH && !typeOf(node).includes("FAQ"))
        for (const key of WRAPPERS) this.add(node[key], depth + 1);
    }
  }
}
