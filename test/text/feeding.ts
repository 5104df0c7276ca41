/** Ways to feed a page to the extractor. All must give the same text. */

import { Extractor } from "../../src/text/extractor.js";

export function seededRandom(seed) {
  let state = seed;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) | 0;
    return (state >>> 8) / 2 ** 24;
  };
}

export function extractInChunks(extractor, page, nextSize, context) {
  const pieces = [];
  extractor.begin(context);
  for (let position = 0; position < page.length; ) {
    // A copy that is wiped afterwards shows any reference that the extractor keeps.
    const chunk = Buffer.from(page.subarray(position, position + nextSize()));
    position += chunk.length;
    pieces.push(Buffer.from(extractor.write(chunk)));
    chunk.fill("#");
  }
  pieces.push(extractor.end());
  return Buffer.concat(pieces);
}

const extractors = new Map();

/** Extractors are shared between pages, as in a run, so that state left over from a page would show. */
export function extractorFor(options = {}, usesFastLane = true) {
  const key = JSON.stringify([options, usesFastLane]);
  if (!extractors.has(key)) extractors.set(key, new Extractor(options, usesFastLane));
  return extractors.get(key);
}

export function textOf(html, options, context) {
  return extractorFor(options).extract(Buffer.from(html), context).toString();
}

/** The text by each way of feeding, with the fast lane on and off. */
export function textsByFeeding(page, options, seed = 1, context = undefined) {
  const texts = {};
  for (const lane of ["on", "off"]) {
    const extractor = extractorFor(options, lane === "on");
    const random = seededRandom(seed);
    texts[`whole, lane ${lane}`] = extractor.extract(page, context).toString();
    texts[`by byte, lane ${lane}`] = extractInChunks(extractor, page, () => 1, context).toString();
    const nextSize = () => 1 + Math.floor(random() ** 2 * 90);
    texts[`in chunks, lane ${lane}`] = extractInChunks(extractor, page, nextSize, context).toString();
  }
  return texts;
}

/** The options that command-line flags stand for. */
export function optionsOf(flags = []) {
  const options = {};
  flags.forEach((flag, index) => {
    if (!flag.startsWith("--")) return;
    const name = flag.slice(2).replace(/-(.)/g, (_, letter) => letter.toUpperCase());
    options[name] = flags[index + 1]?.startsWith("--") === false ? flags[index + 1] : true;
  });
  return options;
}
