/** The style sheet of the report and the preview, for light and dark screens of any width. */

import { html } from "./html-markup.js";

export const STYLE = html`<style>
:root { color-scheme: light dark; --page: #f4f5f7; --card: #fff; --ink: #1b2029; --soft: #5b6472; --line: #e1e4e9;
  --accent: #2563c9; --good: #17743a; --bad: #b9281e; }
@media (prefers-color-scheme: dark) {
  :root { --page: #12151a; --card: #1b2027; --ink: #e7eaee; --soft: #9aa4b2; --line: #313843;
    --accent: #6ea3f7; --good: #5fcf88; --bad: #ff8a80; }
}
* { box-sizing: border-box; }
body { margin: 0 auto; max-width: 1160px; padding: 28px 16px; background: var(--page); color: var(--ink);
  font: 15px/1.45 system-ui, sans-serif; font-variant-numeric: tabular-nums; }
h1 { margin: 4px 0; font-size: 20px; font-weight: 400; }
h1 strong { font-size: 52px; line-height: 1.15; letter-spacing: -1px; }
h2 { margin: 0 0 10px; font-size: 16px; }
p { margin: 6px 0; color: var(--soft); overflow-wrap: anywhere; }
.good { color: var(--good); font-weight: 600; }
.bad { color: var(--bad); font-weight: 600; }
dl { display: grid; grid-template-columns: repeat(auto-fit, minmax(150px, 1fr)); gap: 14px; margin: 20px 0 14px; }
dt { color: var(--soft); font-size: 13px; }
dd { margin: 0; font-size: 21px; font-weight: 600; }
main { display: flex; flex-wrap: wrap; gap: 14px; }
section, dl div { padding: 14px 16px; background: var(--card); border: 1px solid var(--line); border-radius: 8px; }
section { flex: 1 1 440px; min-width: 0; break-inside: avoid; }
section.wide { flex-basis: 100%; }
.scroll { max-height: 440px; overflow: auto; }
.funnel .scroll { max-height: none; }
.funnel tr:has(.rule) td { padding-block: 1px; color: var(--soft); }
.rule { display: block; padding-left: 14px; font-size: 13px; overflow-wrap: anywhere; }
.scroll + .scroll, .funnel + .scroll { margin-top: 14px; }
table { width: 100%; border-collapse: collapse; font-size: 14px; }
th { position: sticky; top: 0; background: var(--card); color: var(--soft); font-weight: 500; }
th, td { padding: 5px 12px 5px 0; text-align: left; vertical-align: top; border-bottom: 1px solid var(--line); }
tbody tr:last-child td { border: 0; }
.number { text-align: right; white-space: nowrap; }
.word { white-space: nowrap; }
.sentence { width: 40%; min-width: 220px; overflow-wrap: anywhere; }
td.name { min-width: 130px; white-space: pre-wrap; word-break: break-all; font: 13px/1.55 ui-monospace, monospace; }
.bar { width: 30%; min-width: 50px; vertical-align: middle; }
.track, .track span { display: block; height: 8px; border-radius: 4px; background: var(--line); }
.track span { background: var(--accent); }
svg { display: block; width: 100%; max-width: 640px; }
text { fill: var(--soft); font-size: 12px; }
rect, circle { fill: var(--accent); }
rect:hover, circle:hover { fill: var(--ink); }
polyline, .range { fill: none; stroke: var(--accent); stroke-width: 2; stroke-linejoin: round; }
.grid { stroke: var(--line); }
.guide { stroke: var(--soft); stroke-width: 1; stroke-dasharray: 4 4; }
</style>`;
