/** How the totals of a run grew, in a bounded number of points. */

const MOST_POINTS = 400;

/** Totals up to a moment of the run. */
export interface TimelinePoint {
  seconds: number;
  documents: number;
  bytesIn: number;
}

export class Timeline {
  points: TimelinePoint[] = [];
  private gap = 0;

  /** The last point is always the newest. The others thin out as the run goes on. */
  add(point: TimelinePoint): void {
    const [before, last] = [this.points.at(-2), this.points.at(-1)];
    if (before && last && last.seconds - before.seconds < this.gap) this.points.pop();
    if (this.points.length === MOST_POINTS) {
      this.points = this.points.filter((_, index) => index % 2 === 1);
      this.gap = point.seconds / this.points.length;
    }
    this.points.push(point);
  }
}

export function totalAt(timeline: TimelinePoint[], seconds: number, key: "documents" | "bytesIn"): number {
  const next = timeline.findIndex((point) => point.seconds > seconds);
  if (next < 0) return timeline.at(-1)?.[key] ?? 0;
  const [from, to] = [timeline[next - 1] ?? { seconds: 0, documents: 0, bytesIn: 0 }, timeline[next]];
  return seconds <= 0
    ? 0
    : from[key] + ((to[key] - from[key]) * (seconds - from.seconds)) / (to.seconds - from.seconds);
}
