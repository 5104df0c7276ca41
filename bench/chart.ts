/** Draws speeds as an SVG bar chart that reads on a light or a dark page. */

export interface BarGroup {
  title: string;
  /** The first bar is ours. */
  bars: { name: string; value: number; label: string }[];
}

const WIDTH = 760;
const BARS_LEFT = 250;
const BARS_WIDTH = 410;
const ROW = 26;

const STYLE = `text { font: 14px system-ui, sans-serif; fill: #1f2328 }
.title { font-weight: 600 } .note { font-size: 12px; fill: #59636e }
.page { fill: #fff } .ours { fill: #0969da } .peer { fill: #9aa4af }
@media (prefers-color-scheme: dark) {
  text { fill: #e6edf3 } .note { fill: #9198a1 } .page { fill: #0d1117 } .ours { fill: #4493f8 } .peer { fill: #59636e }
}`;

const asXml = (text: string): string => text.replace(/[<>&]/g, (character) => `&#${character.charCodeAt(0)};`);

export function drawChart(groups: BarGroup[], note: string): string {
  const largest = Math.max(...groups.flatMap(({ bars }) => bars.map(({ value }) => value)));
  const shapes: string[] = [];
  let y = 0;
  for (const { title, bars } of groups) {
    y += ROW;
    shapes.push(`<text class="title" x="12" y="${y}">${asXml(title)}</text>`);
    for (const [index, { name, value, label }] of bars.entries()) {
      y += ROW;
      const width = Math.max(1, Math.round((value / largest) * BARS_WIDTH));
      shapes.push(
        `<text x="${BARS_LEFT - 10}" y="${y}" text-anchor="end">${asXml(name)}</text>`,
        `<rect class="${index === 0 ? "ours" : "peer"}" x="${BARS_LEFT}" y="${y - 14}" width="${width}" height="18" rx="2"/>`,
        `<text x="${BARS_LEFT + width + 8}" y="${y}">${asXml(label)}</text>`,
      );
    }
    y += ROW / 2;
  }
  const height = y + ROW + 6;
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${height}" viewBox="0 0 ${WIDTH} ${height}" role="img">
<title>Speed of HTML to text on one thread</title>
<style>${STYLE}</style>
<rect class="page" width="${WIDTH}" height="${height}" rx="6"/>
${shapes.join("\n")}
<text class="note" x="12" y="${height - 14}">${asXml(note)}</text>
</svg>
`;
}
