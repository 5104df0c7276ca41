/** Takes samples that are spread evenly, over a sequence of unknown length and over parts of unknown sizes. */

/** Gives so many items, or all that it has. It may be asked again for more. */
export type Sampler<Item> = (count: number) => Promise<Item[]>;

/** What falls to one of `places` when `count` things are dealt out at equal distances. */
function portion(place: number, places: number, count: number): number {
  return Math.round(((place + 1) * count) / places) - Math.round((place * count) / places);
}

export function evenly<Item>(items: Item[], count: number): Item[] {
  return items.filter((_, place) => portion(place, items.length, count) > 0);
}

/** Holds every item of a sequence, then every second one, then every fourth, so as to hold under twice `count`. */
export class StrideSample<Item> {
  items: Item[] = [];
  private seen = 0;
  private stride = 1;

  constructor(private readonly count: number) {}

  /** Counts the next item, and tells whether to `add` it. */
  wantsNext(): boolean {
    return this.seen++ % this.stride === 0;
  }

  add(item: Item): void {
    if (this.items.push(item) < 2 * this.count) return;
    this.items = this.items.filter((_, index) => index % 2 === 0);
    this.stride *= 2;
  }
}

/** Each sampler gives an equal share. What one lacks is asked of those not yet asked, and then of the rest again. */
export async function sampleEqually<Item>(samplers: Sampler<Item>[], count: number): Promise<Item[]> {
  const parts = samplers.map((sample) => ({ sample, asked: 0, items: [] as Item[] }));
  for (;;) {
    const missing = parts.reduce((left, { items }) => left - items.length, count);
    const open = parts.filter(({ asked, items }) => items.length === asked);
    if (missing === 0 || open.length === 0) return parts.flatMap(({ items }) => items);
    const unasked = open.filter(({ asked }) => asked === 0);
    const next = unasked.length > 0 ? unasked : open;
    for (const [place, part] of next.entries()) {
      const more = portion(place, next.length, missing);
      if (more === 0) continue;
      part.asked += more;
      part.items = await part.sample(part.asked);
    }
  }
}
