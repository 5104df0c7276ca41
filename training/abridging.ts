/** Makes smaller pages out of an example. The corpus has long texts in heavy templates, and much of the web has neither. */

import { Fact } from "../src/core/main-content/outline.js";
import { type Example, restore, snapshot } from "./examples.js";

/** The range of sizes that content is cut to. */
const SHORTEST = 200;
const LONGEST = 2000;

/** The example with only some of its blocks. */
function keeping(example: Example, isKept: boolean[]): Example {
  const old = example.containers;
  const kept = (_: number, block: number): boolean => isKept[block];
  const columns = Object.entries(example.blocks);
  const outline = restore({
    ...example,
    blocks: Object.fromEntries(columns.map(([name, values]) => [name, values.filter(kept)])),
  });
  const { blocks, containers } = outline;
  blocks.count = containers.count = 0;
  const keptBefore: number[] = [];
  for (let block = 0, container = 0; block < isKept.length; block++) {
    keptBefore[block] = blocks.count;
    blocks.count += +isKept[block];
    for (; old.end[container] === block + 1; container++) {
      const first = keptBefore[old.first[container]];
      if (first < blocks.count)
        outline.enclose(first, old.traits[container], old.names[container], old.path[container]);
    }
  }
  outline.finish();
  const labels = example.labels.filter(kept);
  const words = example.words.filter(kept);
  return { ...example, ...snapshot(outline), labels, words };
}

/** Cuts the middle out of the content, and leaves its start and its last block. */
export function shortened(example: Example, random: () => number): Example {
  const { labels } = example;
  const size = example.blocks.size;
  const last = labels.findLastIndex((label) => label > 0.5);
  let left = SHORTEST * (LONGEST / SHORTEST) ** random();
  const isKept = Array.from(labels, (label, block) => {
    if (left <= 0) return block >= last;
    left -= size[block] * label;
    return true;
  });
  return keeping(example, isKept);
}

/** Takes away some of the blocks and containers that have no content, and changes the kind of its links. */
export function thinned(example: Example, random: () => number): Example {
  const { labels } = example;
  const { first, end } = example.containers;
  const rate = random() * 0.9;
  const isKept = Array.from(labels, (label) => label > 0.5 || random() > rate);
  for (const [container, start] of first.entries()) {
    const isNoise = labels.subarray(start, end[container]).every((label) => label <= 0.5);
    if (isNoise && random() < rate) isKept.fill(false, start, end[container]);
  }
  // A site that is mirrored gets links to files, and a manual on a server loses them.
  const facts = example.facts.with(Fact.FileLinks, random() < 0.4 ? example.facts[Fact.OutwardLinks] : 0);
  return keeping({ ...example, facts }, isKept);
}
