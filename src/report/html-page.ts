/** The frame of a page that loads nothing: no other file, no network, and no script but its own. */

import { createHash } from "node:crypto";
import { type Content, html, Markup } from "./html-markup.js";
import { STYLE } from "./html-style.js";

export function htmlPage(title: string, body: Content, script?: string): string {
  const hash = script && `; script-src 'sha256-${createHash("sha256").update(script).digest("base64")}'`;
  return html`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'${hash}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
${STYLE}
${body}
${script && new Markup(`<script>${script}</script>`)}
</html>
`.source;
}

export function section(title: string, content: Content, layout?: "wide"): Markup {
  return html`<section class="${layout}"><h2>${title}</h2>\n${content}</section>\n`;
}

/** Names with their values, side by side. */
export function tiles(values: Record<string, string>): Markup {
  return html`<dl>${Object.entries(values).map(([name, value]) => html`<div><dt>${name}</dt><dd>${value}</dd></div>`)}</dl>`;
}
