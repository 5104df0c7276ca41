/**
 * Scores the quality rules against datatrove's verdicts, measures how often edited copies share a MinHash key, and times
 * both. Takes a JSONL file, perhaps gzipped, of English texts: `text`, and `verdict` as `keep` or `group:reason`.
 *
 *   npm run bench -- quality VERDICTS.jsonl.gz
 */

import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { bandKeys } from "../dist/src/document/minhash/band-keys.js";
import { brokenRule } from "../dist/src/document/quality/broken-rule.js";
import { RULES } from "../dist/src/document/quality/rules.js";
import { edited, shareKey, similarity } from "../test/near-copies.js";
import { seededRandom } from "../test/seeded-random.js";
import { race } from "./harness.js";

const EDIT_RATES = [0.005, 0.01, 0.02, 0.03, 0.04, 0.05, 0.06, 0.08, 0.1, 0.15, 0.25];
const SIMILARITY_STEP = 0.05;

if (process.argv[2] === undefined) {
  console.error("Usage: npm run bench -- quality VERDICTS.jsonl.gz");
  process.exit(2);
}
const file = readFileSync(process.argv[2]);
const lines = (process.argv[2].endsWith(".gz") ? gunzipSync(file) : file).toString().trim().split("\n");
const rows: { text: string; verdict: string }[] = lines.map((line) => JSON.parse(line));
const texts = rows.map(({ text }) => Buffer.from(text));
const judge = (text: Buffer): string => brokenRule(text, RULES, () => true)?.name ?? "keep";
const share = (flags: boolean[]): string => (flags.filter(Boolean).length / flags.length).toFixed(3);

function printAgreement(): void {
  const pairs = rows.map(({ verdict }, index) => [verdict, judge(texts[index])]);
  const sameFate = share(pairs.map(([theirs, ours]) => (theirs === "keep") === (ours === "keep")));
  const sameRule = share(pairs.map(([theirs, ours]) => theirs === ours));
  console.log(`${rows.length} texts. Agreement on keep or drop: ${sameFate}. On the rule too: ${sameRule}.`);
  const kinds = pairs.filter(([theirs, ours]) => theirs !== ours).map((pair) => pair.join(" for datatrove, but "));
  for (const kind of new Set(kinds)) console.log(`  ${kinds.filter((other) => other === kind).length}: ${kind}`);
}

function printCurves(): void {
  const random = seededRandom(1);
  const keys = texts.map((text) => bandKeys(text));
  const trials = EDIT_RATES.flatMap((rate) =>
    rows.map(({ text }, index) => {
      const copy = edited(text, rate, random);
      return { rate, similarity: similarity(text, copy), isFound: shareKey(keys[index], bandKeys(Buffer.from(copy))) };
    }),
  );
  const found = (some: typeof trials): string => share(some.map(({ isFound }) => isFound));
  console.log("\n| Words changed | Share a key |\n|--:|--:|");
  for (const rate of EDIT_RATES)
    console.log(`| ${100 * rate}% | ${found(trials.filter((trial) => trial.rate === rate))} |`);
  console.log("\n| Similarity | Pairs | Share a key | With 112 hash functions |\n|--:|--:|--:|--:|");
  for (let step = 19; step >= 2; step--) {
    const near = trials.filter((trial) => Math.round(trial.similarity / SIMILARITY_STEP) === step);
    const expected = near.reduce((sum, trial) => sum + 1 - (1 - trial.similarity ** 8) ** 14, 0) / near.length;
    console.log(
      `| ${(step * SIMILARITY_STEP).toFixed(2)} | ${near.length} | ${found(near)} | ${expected.toFixed(3)} |`,
    );
  }
  const alike = rows.flatMap((one, index) =>
    rows
      .slice(0, index)
      .flatMap((other, at) => (shareKey(keys[index], keys[at]) ? similarity(one.text, other.text) : [])),
  );
  const pairs = (rows.length * (rows.length - 1)) / 2;
  console.log(
    `\n${alike.length} of the ${pairs} pairs of texts share a key. The least alike: ${Math.min(...alike).toFixed(2)}.`,
  );
}

async function printTimes(): Promise<void> {
  const joined = Buffer.from(rows.map(({ text }) => text).join("\n"));
  const piecesOf = (bytes: number): Buffer[] =>
    Array.from({ length: Math.floor(joined.length / bytes) }, (_, index) =>
      Buffer.from(joined.toString("utf8", index * bytes, (index + 1) * bytes)),
    );
  // No rule is ever broken, so that a long text is not spared the later ones.
  const allRules = RULES.map((rule) => ({ ...rule, threshold: Number.NaN }));
  const jobs: [string, Buffer[], (text: Buffer) => unknown][] = [
    ["Filters", texts, judge],
    ["MinHash", texts, (text) => bandKeys(text)],
    ...[1e3, 1e4, 1e5, 1e6].map((bytes): (typeof jobs)[number] => [
      `Every rule and MinHash, ${bytes / 1000} kB`,
      piecesOf(bytes),
      (text) => [brokenRule(text, allRules, () => true), bandKeys(text)],
    ]),
  ];
  const results = await race(
    jobs.map(([name, inputs, work]) => ({ name, run: () => inputs.map((text) => work(text)).length })),
    7,
  );
  console.log("\n| Work | ms a text | ns a byte |\n|---|--:|--:|");
  for (const [index, [name, inputs]] of jobs.entries()) {
    const { seconds } = results[index];
    const bytes = inputs.reduce((sum, text) => sum + text.length, 0);
    console.log(
      `| ${name} | ${((seconds * 1e3) / inputs.length).toFixed(3)} | ${((seconds * 1e9) / bytes).toFixed(1)} |`,
    );
  }
}

await printTimes();
printAgreement();
printCurves();
