/** The funnel from the documents found to those written: what each step took away, and what was left after it. */

import { QUALITY_GROUPS } from "../options/options.js";
import { percent, whole } from "./figures.js";
import { bar } from "./html-charts.js";
import { type Column, type Content, html, type Markup, table } from "./html-markup.js";
import { mostFirst, type Statistics } from "./statistics.js";

/** In the order in which they run. A rule's name starts with its filter's. */
const FILTERS = ["min-chars", "language", ...QUALITY_GROUPS];

const COLUMNS: Column[] = [["Step"], ["Out", "number"], ["Left", "number"], ["Share", "number"], ["", "bar"]];

type Step = [name: string, count: number, rules?: [string, number][]];

function filterSteps(filteredByRule: Record<string, number>): Step[] {
  const rules = mostFirst(filteredByRule);
  return FILTERS.map((filter) => {
    const own = rules.filter(([rule]) => rule.split(":")[0] === filter);
    return [`Filtered by ${filter}`, own.reduce((sum, [, count]) => sum + count, 0), own];
  });
}

export function funnel({ documents, filteredByRule }: Pick<Statistics, "documents" | "filteredByRule">): Markup {
  const steps: Step[] = [
    ["Skipped", documents.skipped],
    ["Unchanged since an earlier run", documents.unchanged],
    ["Unfinished", documents.unfinished],
    ["Failed", documents.failed],
    ...filterSteps(filteredByRule),
    ["Without text", documents.empty],
  ];
  const level = (name: Content, out: string, left: number): Content[] => {
    const share = left / documents.found;
    return [name, out, whole(left), percent(share), bar(share)];
  };
  let left = documents.found;
  const rows = [level(html`<b>Found</b>`, "", left)];
  for (const [name, count, rules = []] of steps.filter(([, count]) => count > 0)) {
    left -= count;
    rows.push(level(name, `−${whole(count)}`, left));
    for (const [rule, ruleCount] of rules.filter(([rule]) => rule.includes(":"))) {
      rows.push([html`<span class="rule">${rule}</span>`, html`<small>${whole(ruleCount)}</small>`, "", "", ""]);
    }
  }
  rows.push(level(html`<b>Written</b>`, "", documents.written));
  return html`<div class="funnel">${table(COLUMNS, rows)}</div>`;
}
