/**
 * Looks for a trap, a hang, or for any difference between the core's two targets or between a whole page and its chunks. The
 * pages are tag soup, and damaged pieces of the real pages in any folders given.
 *
 *   npm run fuzz -- [FOLDER...] [--seconds 60] [--seed 1]
 */

import { isUtf8 } from "node:buffer";
import { readFileSync, writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { createContext, Script } from "node:vm";
import fc from "fast-check";
import glob from "fast-glob";
import { seededRandom } from "../seeded-random.js";
import { extractInChunks, extractorFor } from "../text/feeding.js";
import { MODES, POISONS, poisonInput } from "../text/poison.js";
import { tagSoup, textOptions } from "../text/tag-soup.js";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { seconds: { type: "string", default: "60" }, seed: { type: "string", default: "1" } },
});
const paths = positionals.flatMap((cwd) => glob.sync("**/*.html", { cwd, absolute: true })).sort();
const random = seededRandom(Number(values.seed));
const below = (limit) => Math.floor(random() * limit);
const oneOf = (list) => list[below(list.length)];

function damagedPiece(real, soups) {
  const slices = Array.from({ length: 1 + below(4) }, () => {
    const start = below(real.length);
    return [real.subarray(start, start + random() ** 3 * 30_000), Buffer.from(oneOf(soups))];
  });
  const page = Buffer.concat([Buffer.from("<p>"), ...slices.flat()]);
  for (let count = below(4); count > 0; count--) page[3 + below(page.length - 3)] = below(random() < 0.95 ? 128 : 256);
  return page;
}

/** Returns what is wrong, if anything is. */
function check(page, other, options, context) {
  const [compiled, interpreted] = [extractorFor(options), extractorFor(options, "javascript")];
  poisonInput("webassembly", page.length, oneOf(POISONS));
  const text = Buffer.from(compiled.extract(page, context));
  const facts = JSON.stringify(compiled.facts());
  if (!isUtf8(text)) return "the text is not UTF-8";
  if (!text.equals(interpreted.extract(page, context))) return "the targets give different text";
  if (facts !== JSON.stringify(interpreted.facts())) return "the targets give different facts";
  // Each target has seen the same pages before this one, so only another page in between shows what they left.
  compiled.extract(other, context);
  const nextSize = () => 1 + Math.floor(random() ** 3 * page.length);
  return text.equals(extractInChunks(compiled, page, nextSize, context))
    ? undefined
    : "chunks, or another page before, give different text";
}

const sandbox = createContext({});
const runJob = new Script("job()");

function withTimeout(job) {
  sandbox.job = job;
  return runJob.runInContext(sandbox, { timeout: 20_000 });
}

let pages = 0;
let bytes = 0;
for (const deadline = Date.now() + Number(values.seconds) * 1000; Date.now() < deadline; ) {
  const seed = below(2 ** 24);
  const soups = fc.sample(tagSoup, { seed, numRuns: 200 });
  const choices = fc.sample(textOptions, { seed, numRuns: 8 });
  const real = paths.length > 0 ? readFileSync(oneOf(paths)) : undefined;
  for (const soup of soups) {
    const page =
      real && random() < 0.3 ? damagedPiece(real, soups) : Buffer.from(soup + (below(2) ? oneOf(soups) : ""));
    const options = { ...oneOf(choices), ...oneOf(MODES) };
    const context = below(2) ? { url: "https://example.com/a/b.html" } : undefined;
    try {
      const fault = withTimeout(() => check(page, Buffer.from(oneOf(soups)), options, context));
      if (fault !== undefined) throw new Error(fault);
    } catch (error) {
      writeFileSync("fuzz-failure.html", page);
      console.error(`fuzz-failure.html, with ${JSON.stringify({ options, context })}, after ${pages} pages`);
      throw error;
    }
    pages++;
    bytes += page.length;
  }
}
console.log(`No fault in ${pages.toLocaleString("en")} pages, ${Math.round(bytes / 1e6).toLocaleString("en")} MB.`);
