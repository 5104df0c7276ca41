/** Draws the report's charts as inline SVG. Each mark carries its value as a tooltip, so no script is needed. */

import { whole } from "./figures.js";
import { bucketStart, type Histogram } from "./histogram.js";
import { type Content, html, type Markup } from "./html-markup.js";
import { round } from "./report.js";

const WIDTH = 520;
const HEIGHT = 250;
const PLOT = { left: 52, right: WIDTH - 22, top: 26, bottom: HEIGHT - 42 };
const MOST_BARS = 48;
const MOST_DOTS = 40;

interface Axis {
  title: string;
  start: number;
  end: number;
  ticks: [value: number, label: string][];
}

export interface Point {
  x: number;
  y: number;
  tooltip: string;
  /** The least and the greatest value measured. */
  range?: [number, number];
}

const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

/** From zero to a round number, in steps of 1, 2 or 5 times a power of ten. */
export function linearAxis(title: string, greatest: number, smallestStep = 0): Axis {
  const rough = Math.max((greatest || 1) / 5, smallestStep);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  const steps = Math.ceil((greatest || 1) / step);
  const values = Array.from({ length: steps + 1 }, (_, index) => index * step);
  return { title, start: 0, end: steps * step, ticks: values.map((value) => [value, compact.format(value)]) };
}

function scale({ start, end }: Axis, from: number, to: number): (value: number) => number {
  return (value) => round(from + ((value - start) / (end - start)) * (to - from), 1);
}

type Scale = ReturnType<typeof scale>;

function chart(across: Axis, up: Axis, marks: (x: Scale, y: Scale) => Content): Markup {
  const x = scale(across, PLOT.left, PLOT.right);
  const y = scale(up, PLOT.bottom, PLOT.top);
  const rows = up.ticks.map(
    ([value, label]) => html`<path class="grid" d="M${PLOT.left} ${y(value)}H${PLOT.right}"/>
<text x="${PLOT.left - 8}" y="${y(value) + 4}" text-anchor="end">${label}</text>`,
  );
  const columns = across.ticks.map(
    ([value, label]) => html`<path class="grid" d="M${x(value)} ${PLOT.bottom}v5"/>
<text x="${x(value)}" y="${PLOT.bottom + 19}" text-anchor="middle">${label}</text>`,
  );
  return html`<svg viewBox="0 0 ${WIDTH} ${HEIGHT}" role="img" aria-label="${up.title} by ${across.title}">
<text y="12">${up.title}</text>
<text x="${(PLOT.left + PLOT.right) / 2}" y="${HEIGHT - 4}" text-anchor="middle">${across.title}</text>
${rows}${columns}${marks(x, y)}</svg>`;
}

/** A line through the points, and a dashed one to compare it with. */
export function lineChart(across: Axis, title: string, points: Point[], guide: Omit<Point, "tooltip">[]): Markup {
  const greatest = Math.max(...[...points, ...guide].map((point) => point.range?.[1] ?? point.y));
  return chart(across, linearAxis(title, greatest), (x, y) => {
    const path = (line: Omit<Point, "tooltip">[]): string => line.map((at) => `${x(at.x)},${y(at.y)}`).join(" ");
    const dots = points.map(({ range, tooltip, ...at }) => [
      range && html`<path class="range" d="M${x(at.x)} ${y(range[0])}V${y(range[1])}"/>`,
      html`<circle cx="${x(at.x)}" cy="${y(at.y)}" r="${points.length > MOST_DOTS ? 2 : 3.5}"><title>${tooltip}</title></circle>`,
    ]);
    return html`<polyline class="guide" points="${path(guide)}"/><polyline points="${path(points)}"/>${dots}`;
  });
}

/** Bars over a logarithmic axis that runs between two powers of ten. The histogram must not be empty. */
export function histogramChart(histogram: Histogram, title: string, format: (value: number) => string): Markup {
  const buckets = Object.keys(histogram).map(Number);
  const logOf = (bucket: number): number => Math.log10(bucketStart(bucket));
  const start = Math.floor(logOf(Math.min(...buckets)));
  const end = Math.ceil(logOf(Math.max(...buckets) + 1));
  const bucketsPerBar = Math.ceil((end - start) / logOf(1) / MOST_BARS);
  const bars = new Map<number, number>();
  for (const bucket of buckets) {
    const first = bucket - (bucket % bucketsPerBar);
    bars.set(first, (bars.get(first) ?? 0) + histogram[bucket]);
  }
  const powers = Array.from({ length: end - start + 1 }, (_, index) => start + index);
  const across: Axis = { title, start, end, ticks: powers.map((power) => [power, format(10 ** power)]) };
  return chart(across, linearAxis("Documents", Math.max(...bars.values()), 1), (x, y) =>
    [...bars].map(([first, count]) => {
      const left = x(Math.max(start, logOf(first)));
      const width = round(Math.max(1, x(Math.min(end, logOf(first + bucketsPerBar))) - left - 1), 1);
      // One huge page among a million must still show.
      const height = round(Math.max(1.5, PLOT.bottom - y(count)), 1);
      const span = `${format(first === 0 ? 0 : bucketStart(first))} to ${format(bucketStart(first + bucketsPerBar))}`;
      return html`<rect x="${left}" y="${round(PLOT.bottom - height, 1)}" width="${width}" height="${height}"><title>${span}: ${whole(count)}</title></rect>`;
    }),
  );
}

/** A bar for a table's cell. */
export function bar(fraction: number): Markup {
  return html`<span class="track"><span style="width:${round(100 * Math.min(1, fraction || 0), 1)}%"></span></span>`;
}
