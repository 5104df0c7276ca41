/** Seeded pages of several kinds, for timing without a corpus. */

const LETTERS = {
  english: "eeeeetttaaaooiinnsshhrrddllcumwfgypbvk",
  french: "eeeeaaiisstnnrruulodmpcvqféèàç",
  russian: "оооееааииннттссррввлкмдпуяыьгзбчйхжш",
  chinese: "的一是不了在人有我他这个们中来上大为和国地到以说时要就出会可也你对生能而子那得于着下自之年过发后作里",
  japanese: "のにはをたがでてとしれさあいうかるなっもすまアイクスルトン日本人年大国中会時出事者",
};

export type Language = keyof typeof LETTERS;
export type Kind = "mixed" | "text" | "entities" | "tables" | "code" | "script";

export interface PageRecipe {
  count: number;
  /** Roughly, for each page. */
  bytes: number;
  kind?: Kind;
  language?: Language;
  /** The label in the page's `meta`. */
  charset?: string;
}

const REFERENCES = [
  "&amp;",
  "&lt;",
  "&gt;",
  "&quot;",
  "&nbsp;",
  "&eacute;",
  "&mdash;",
  "&#8217;",
  "&#x4e2d;",
  "&copy;",
];
const CLASS_WORDS = "row col item card nav-link active flex mt-4 text-sm wrapper inner is-open".split(" ");

class Author {
  private state = 1;
  private readonly vocabulary: string[];
  private readonly hasSpaces: boolean;

  constructor(language: Language) {
    const letters = [...LETTERS[language]];
    this.hasSpaces = language !== "chinese" && language !== "japanese";
    this.vocabulary = Array.from({ length: 3000 }, () =>
      this.some(1, this.hasSpaces ? 9 : 3, () => this.pick(letters)),
    );
  }

  below(limit: number): number {
    this.state = (Math.imul(this.state, 1664525) + 1013904223) >>> 0;
    return Math.floor((this.state / 2 ** 32) * limit);
  }

  pick<Item>(items: Item[]): Item {
    return items[this.below(items.length)];
  }

  some(least: number, most: number, make: () => string, separator = ""): string {
    let joined = make();
    for (let left = least + this.below(most - least + 1) - 1; left > 0; left--) joined += separator + make();
    return joined;
  }

  words(least: number, most: number): string {
    return this.some(least, most, () => this.pick(this.vocabulary), this.hasSpaces ? " " : "");
  }

  sentences(least: number, most: number): string {
    return this.some(least, most, () => this.words(5, 22) + (this.hasSpaces ? ". " : "。"));
  }

  name(): string {
    return this.below(1e7).toString(36);
  }

  classes(): string {
    return `class="${this.some(1, 4, () => this.pick(CLASS_WORDS), " ")}"`;
  }

  link(): string {
    return `<a ${this.classes()} href="/${this.name()}/${this.name()}?ref=${this.name()}">${this.words(1, 3)}</a>`;
  }
}

type Block = (author: Author) => string;

const text: Block = (author) => `<p>${author.sentences(3, 9)}</p>\n`;

const prose: Block = (author) =>
  `<h2>${author.words(2, 6)}</h2>\n<p>${author.sentences(1, 3)}${author.link()} ${author.pick(REFERENCES)} ` +
  `<em>${author.words(1, 3)}</em> ${author.sentences(1, 2)}</p>\n`;

const entities: Block = (author) =>
  `<p>${author.some(40, 120, () => author.pick(REFERENCES) + (author.below(5) ? "" : " "))}</p>\n`;

const tables: Block = (author) => {
  const columns = 3 + author.below(5);
  const row = (cell: () => string): string => `  <tr>${author.some(columns, columns, cell)}</tr>\n`;
  const datum = (): string => `<td>${author.below(2) ? author.below(1e5) : author.words(1, 2)}</td>`;
  return `<table>\n${row(() => `<th>${author.words(1, 2)}</th>`)}${author.some(3, 20, () => row(datum))}</table>\n`;
};

const code: Block = (author) => {
  const token = (): string => `<span class="${author.pick(["k", "n", "s2", "nf"])}">${author.name()}</span>`;
  const operator = (): string => author.pick([" ", " = ", "(", "); ", " &lt; ", " &amp;&amp; "]);
  const line = (): string => `${"    ".repeat(author.below(4))}${author.some(1, 6, () => token() + operator())}\n`;
  return `<div class="highlight"><pre><code class="language-js">${author.some(3, 25, line)}</code></pre></div>\n`;
};

const script: Block = (author) => {
  const statement = (): string =>
    author.below(4)
      ? `var ${author.name()}=f({"id":${author.below(1e6)},"path":"/${author.name()}"});`
      : `if(i<${author.below(99)})e.innerHTML="<b>${author.name()}</b>";`;
  return `<script>${author.some(10, 150, statement)}</script>\n`;
};

const menu: Block = (author) => {
  const item = (): string => `      <li ${author.classes()}>${author.link()}</li>\n`;
  return `<nav ${author.classes()}>\n    <ul>\n${author.some(4, 16, item)}    </ul>\n</nav>\n`;
};

const card: Block = (author) =>
  `<div ${author.classes()} data-id="${author.name()}"${author.below(8) ? "" : " hidden"}>\n  <!-- card -->\n` +
  `  <div ${author.classes()}>\n    <img src="/images/${author.name()}.jpg" alt="${author.words(1, 4)}" width="320">\n` +
  `    <svg viewBox="0 0 24 24"><path d="M${author.some(10, 60, () => String(author.below(240) / 10), " ")}z"/></svg>\n` +
  `    <span ${author.classes()}>${author.words(2, 8)}</span>\n    ${author.link()}\n  </div>\n</div>\n`;

const COMMON_BLOCKS = [prose, prose, prose, text, menu, menu, card, card, card, card, card, script];
const mixed: Block = (author) => author.pick(author.below(20) ? COMMON_BLOCKS : [tables, code])(author);

const BLOCKS: Record<Kind, Block> = { mixed, text, entities, tables, code, script };
/** A page smaller than this has no room for the larger blocks. */
const SMALL_PAGE_BYTES = 4000;

export function generatePages(recipe: PageRecipe): string[] {
  const { count, bytes, kind = "mixed", language = "english", charset = "utf-8" } = recipe;
  const author = new Author(language);
  const block = bytes < SMALL_PAGE_BYTES ? prose : BLOCKS[kind];
  return Array.from({ length: count }, () => {
    const head = `<head><meta charset="${charset}"><title>${author.words(3, 8)}</title></head>`;
    const parts = [`<!DOCTYPE html>\n<html>\n${head}\n<body>\n<main>\n<h1>${author.words(3, 8)}</h1>\n`];
    for (let size = 0; size < bytes; parts.push(block(author))) size += Buffer.byteLength(parts[parts.length - 1]);
    // The last block would be past the size.
    parts[parts.length - 1] = `</main>\n<footer>${author.link()}</footer>\n</body>\n</html>\n`;
    return parts.join("");
  });
}
