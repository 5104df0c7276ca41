/** Sets the teasers, comments or notices of one page beside the story of another, which they may then outweigh. */

import { type Example, restore, snapshot } from "./examples.js";

/** A container of a page that has prose and no content. */
export interface Cutting {
  example: Example;
  container: number;
}

const LEAST_PROSE = 400;
const MOST_BLOCKS = 150;
const SHORTEST_LINE = 60;

/** The one with the most prose, if there is any. */
export function cuttingsOf(example: Example): Cutting[] {
  const { size, linkSize, lines } = example.blocks;
  const { first, end } = example.containers;
  let best: Cutting[] = [];
  let most = LEAST_PROSE;
  for (const [container, start] of first.entries()) {
    if (end[container] - start > MOST_BLOCKS) continue;
    let prose = 0;
    for (let block = start; block < end[container]; block++) {
      const isUnwanted = example.labels[block] <= 0.5 && example.words[block] > 0;
      if (!isUnwanted) prose = Number.NEGATIVE_INFINITY;
      prose += Math.max(0, size[block] - linkSize[block] - SHORTEST_LINE * lines[block]);
    }
    if (prose <= most) continue;
    most = prose;
    best = [{ example, container }];
  }
  return best;
}

/** The cutting goes next to one of the containers that hold all the content, and usually after it. */
export function grafted(example: Example, cutting: Cutting, random: () => number): Example {
  const { labels, containers } = example;
  const donor = cutting.example;
  const [from, to] = [donor.containers.first[cutting.container], donor.containers.end[cutting.container]];
  const [first, last] = [labels.findIndex((label) => label > 0.5), labels.findLastIndex((label) => label > 0.5)];
  const holders = [...containers.first.keys()].filter(
    (at) => containers.first[at] <= first && containers.end[at] > last,
  );
  const holder = holders[Math.floor(random() ** 2 * holders.length)];
  const isBefore = holder !== holders[0] && random() < 0.3;
  const place = isBefore ? containers.first[holder] : containers.end[holder];
  const joined = (own: Int32Array | Float32Array, added: Int32Array | Float32Array): number[] => [
    ...own.subarray(0, place),
    ...added.subarray(from, to),
    ...own.subarray(place),
  ];
  const blocks = Object.entries(example.blocks).map(([name, own]) => [
    name,
    Int32Array.from(joined(own, donor.blocks[name])),
  ]);
  const outline = restore({ ...example, blocks: Object.fromEntries(blocks) });
  const spanOf = (source: Example, at: number, start: number, end: number) => ({ source, at, start, end });
  const spans = [...containers.first.keys()].map((at) => {
    const isAround = holders.includes(at) && at > holder;
    const isAfter = containers.first[at] >= place && !isAround;
    return spanOf(
      example,
      at,
      containers.first[at] + (isAfter ? to - from : 0),
      containers.end[at] + (isAfter || isAround ? to - from : 0),
    );
  });
  for (const [at, start] of donor.containers.first.entries()) {
    const end = donor.containers.end[at];
    if (start >= from && end <= to) spans.push(spanOf(donor, at, start - from + place, end - from + place));
  }
  const count = outline.blocks.count;
  outline.containers.count = 0;
  for (const { source, at, start, end } of spans.sort((one, other) => one.end - other.end || other.start - one.start)) {
    outline.blocks.count = end;
    outline.enclose(start, source.containers.traits[at], source.containers.names[at], source.containers.path[at]);
  }
  outline.blocks.count = count;
  outline.finish();
  // The cutting knows nothing of this page's title and description.
  const { inTitle, inDescription, inLinkedData } = outline.blocks;
  for (const column of [inTitle, inDescription, inLinkedData]) column.fill(0, place, place + to - from);
  return {
    ...example,
    ...snapshot(outline),
    labels: Float32Array.from(joined(labels, donor.labels)),
    words: Int32Array.from(joined(example.words, donor.words)),
  };
}
