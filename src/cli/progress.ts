/** Shows how far a run has come: a bar on a terminal, and now and then a plain line in a log. */

import { createRequire } from "node:module";
import type { SingleBar } from "cli-progress";
import type { Progress } from "../options/options.js";
import { whole } from "../report/figures.js";
import { standardError } from "./terminal.js";

/** A run that ends sooner shows no bar, and does not pay for loading it. */
const BAR_AFTER_SECONDS = 0.15;
const FIRST_LOG_SECONDS = 5;
const LONGEST_LOG_GAP_SECONDS = 60;
const FIGURES_COLUMNS = 68;
const WIDEST_BAR = 40;
const NARROWEST_BAR = 8;
const PERCENTAGE_COLUMNS = " 100%  ".length;
/** The terminal echoes `^C` after the line. If that wrapped, the bar would move down a row and be left behind there. */
const SPARE_COLUMNS = 3;

export interface ProgressView {
  show(progress: Progress): void;
  /** Makes room for other lines. The next `show` draws again. */
  clear(): void;
}

function clock(seconds: number): string {
  const [hours, rest] = [Math.floor(seconds / 3600), new Date(seconds * 1000).toISOString().slice(14, 19)];
  return hours > 0 ? `${hours}:${rest}` : rest.replace(/^0/, "");
}

/** The most telling first, since a narrow terminal shows only as many as fit. */
function figuresOf({ done, total, failed, fraction, seconds, documentsPerSecond }: Progress): string[] {
  return [
    total === undefined ? `${whole(done)} done` : `${whole(done)}/${whole(total)}`,
    `${whole(documentsPerSecond)} docs/s`,
    !!fraction && `${clock(Math.ceil((seconds * (1 - fraction)) / fraction))} left`,
    failed > 0 && `${whole(failed)} failed`,
  ].filter((figure) => figure !== false);
}

function fitted(figures: string[], columns: number): string {
  const line = figures.join("  ");
  return line.length <= columns || figures.length === 1
    ? line.slice(0, columns)
    : fitted(figures.slice(0, -1), columns);
}

export function barView(stream: NodeJS.WriteStream): ProgressView {
  let bar: SingleBar | undefined;
  let drawnSize = 0;
  const clear = (): void => {
    bar?.stop();
    bar = undefined;
  };
  const show = (progress: Progress): void => {
    if (progress.seconds < BAR_AFTER_SECONDS) return;
    const { fraction = 0 } = progress;
    const columns = (stream.columns || 80) - SPARE_COLUMNS;
    // The size does not follow the figures, or the bar would jump about.
    const room = Math.min(columns - FIGURES_COLUMNS, WIDEST_BAR);
    const barsize = progress.fraction === undefined || room < NARROWEST_BAR ? 0 : room;
    const payload = { figures: fitted(figuresOf(progress), columns - (barsize && barsize + PERCENTAGE_COLUMNS)) };
    if (barsize !== drawnSize) clear();
    drawnSize = barsize;
    if (bar === undefined) {
      const { SingleBar, Presets }: typeof import("cli-progress") = createRequire(import.meta.url)("cli-progress");
      const format = barsize > 0 ? "{bar} {percentage}%  {figures}" : "{figures}";
      // With `linewrap` it cuts long lines, and changes no mode that a killed run would leave behind.
      const options = { stream, format, barsize, autopadding: true, clearOnComplete: true, linewrap: true };
      bar = new SingleBar(options, Presets.shades_classic);
      bar.start(1, fraction, payload);
    }
    bar.update(fraction, payload);
  };
  return { show, clear };
}

function logView(stream: NodeJS.WriteStream): ProgressView {
  let due = FIRST_LOG_SECONDS;
  return {
    show(progress) {
      if (progress.seconds < due) return;
      due = progress.seconds + Math.min(progress.seconds, LONGEST_LOG_GAP_SECONDS);
      stream.write(`[${clock(Math.floor(progress.seconds))}] ${figuresOf(progress).join(", ")}\n`);
    },
    clear() {},
  };
}

/** `sharesTerminal`: data is being written to the terminal too, and a bar would be mixed into it. */
export function progressView(sharesTerminal: boolean): ProgressView {
  const stream = standardError();
  return stream.isTTY && process.env.TERM !== "dumb" && !sharesTerminal ? barView(stream) : logView(stream);
}
