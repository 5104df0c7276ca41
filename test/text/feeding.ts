/** Ways to feed a page to the extractor. All must give the same text. */

import { CoreInstance } from "../../dist/src/extractor/core-instance.js";
import { PageExtractor } from "../../dist/src/extractor/page-extractor.js";
import { seededRandom } from "../seeded-random.js";

export const TARGETS = ["webassembly", "javascript"];

const VARIANTS = {
  webassembly: {},
  javascript: { target: "javascript" },
  "attributes by htmlparser2": { hostReadsAttributes: true },
};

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
export function extractorFor(options = {}, variant = "webassembly") {
  const key = JSON.stringify([options, variant]);
  if (!extractors.has(key)) extractors.set(key, new PageExtractor(options, VARIANTS[variant]));
  return extractors.get(key);
}

export function textOf(html, options, context) {
  return extractorFor(options).extract(Buffer.from(html), context).toString();
}

/** The text by each way of feeding, on both targets, and with htmlparser2 reading all attributes. */
export function textsByFeeding(page, options, seed = 1, context = undefined) {
  const texts = {};
  for (const variant of Object.keys(VARIANTS)) {
    const extractor = extractorFor(options, variant);
    const random = seededRandom(seed);
    texts[`whole, ${variant}`] = extractor.extract(page, context).toString();
    texts[`by byte, ${variant}`] = extractInChunks(extractor, page, () => 1, context).toString();
    const nextSize = () => 1 + Math.floor(random() ** 2 * 90);
    texts[`in chunks, ${variant}`] = extractInChunks(extractor, page, nextSize, context).toString();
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

/** The core's own objects after a page, which only the JavaScript target lets one see. */
export function coreAfter(html, options) {
  const extractor = extractorFor(options, "javascript");
  extractor.extract(Buffer.from(html));
  return CoreInstance.current("javascript").acquire(extractor.options);
}
