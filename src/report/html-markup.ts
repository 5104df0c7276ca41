/** Builds HTML in which every value is text unless it was itself built here. */

import { unicodeEscape } from "../sinks/json-escapes.js";

const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "'": "&#39;" };
/** Control characters are invisible, and the bidirectional ones can make a file name read as another. */
const SPECIAL = /[&<>"']|[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu;

export class Markup {
  constructor(readonly source: string) {}
}

/** `false` and `undefined` give nothing, so that a part can be left out with `&&`. */
export type Content = Markup | string | number | false | undefined | Content[];

function render(content: Content): string {
  if (content instanceof Markup) return content.source;
  if (Array.isArray(content)) return content.map(render).join("");
  if (content === false || content === undefined) return "";
  return String(content).replace(SPECIAL, (character) => ENTITIES[character] ?? unicodeEscape(character));
}

export function html(literals: TemplateStringsArray, ...values: Content[]): Markup {
  return new Markup(literals.map((literal, index) => literal + render(values[index])).join(""));
}

/** Text whose newlines and tabs are its layout, and so stay as they are. */
export function preformatted(text: string): Markup {
  return new Markup(text.replace(/[^\n\t]+/g, render));
}

/** A column's title, and what it holds: numbers stand right, words stay whole, and long names may break anywhere. */
export type Column = [title: string, kind?: "number" | "word" | "name" | "sentence" | "bar"];

export function table(columns: Column[], rows: Content[][]): Markup {
  const head = columns.map(([title, kind]) => html`<th class="${kind}">${title}</th>`);
  const cells = (row: Content[]): Markup[] => row.map((cell, at) => html`<td class="${columns[at][1]}">${cell}</td>`);
  const body = rows.map((row) => html`<tr>${cells(row)}</tr>\n`);
  return html`<div class="scroll"><table><thead><tr>${head}</tr></thead>\n<tbody>${body}</tbody></table></div>`;
}
