/**
 * Scores the built library's metadata against the labelled sets, and its languages against a second detector.
 *
 *   npm run bench -- metadata FOLDER
 */

import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { detect as secondOpinion } from "tinyld";
import { detectLanguage } from "../dist/src/document/language/detect-language.js";
import { extractDocument } from "../dist/src/index.js";
import { printTable } from "./harness.js";

const SETS = ["wcxb", "europe", "fundus"];
const LABELS = { headline: "title", author: "author", published: "published" } as const;
const FEWEST_CHARACTERS = 200;

type Truth = Partial<Record<"id" | "url" | "site" | "title" | "author" | "published", string>>;

/** The rules were tuned on the sites whose name has an even hash. A site is the name before the public suffix. */
function halfOf({ url = "", site }: Truth): "tuning" | "held out" {
  const host = URL.canParse(url) ? new URL(url).hostname : "";
  const name = site ?? host.replace(/\.((co|com|org|net|gov|ac|edu)\.\w\w|[^.]+)$/, "").replace(/.*\./, "");
  return createHash("sha256").update(name).digest().readUInt32BE(0) % 2 === 0 ? "tuning" : "held out";
}

const outcomes = new Map<string, boolean[]>();

function count(key: string, isRight: boolean): void {
  outcomes.set(key, [...(outcomes.get(key) ?? []), isRight]);
}

function share(key: string): string {
  const all = outcomes.get(key) ?? [];
  return `${(all.filter(Boolean).length / all.length).toFixed(3)} of ${all.length}`;
}

const corpora = process.argv[2];
if (corpora === undefined) throw new Error(`Name the folder that holds ${SETS.join(", ")}`);
for (const set of SETS) {
  const lines = gunzipSync(readFileSync(join(corpora, set, "truth.jsonl.gz"))).toString();
  for (const truth of lines
    .trim()
    .split("\n")
    .map((line): Truth => JSON.parse(line))) {
    const html = gunzipSync(readFileSync(join(corpora, set, "html", `${truth.id}.html.gz`)));
    const found = extractDocument(html, {
      mainContent: true,
      url: URL.canParse(truth.url ?? "") ? truth.url : undefined,
    });
    for (const [field, label] of Object.entries(LABELS)) {
      const wanted = truth[label]?.replace(/\s+/g, " ").trim();
      if (!wanted) continue;
      for (const scope of [set, "all"])
        count(`${halfOf(truth)} ${scope} ${field}`, found[field as keyof typeof LABELS] === wanted);
    }
    const declared = found.lang?.slice(0, 2).toLowerCase().replace(/nb|nn/, "no");
    if (found.text.length < FEWEST_CHARACTERS || declared !== secondOpinion(found.text.slice(0, 3000))) continue;
    count("language", found.language === declared);
    count("language alone", detectLanguage(Buffer.from(found.text))?.language === declared);
  }
}

const fields = Object.keys(LABELS);
const rows = ["held out", "tuning"].flatMap((half) =>
  ["all", ...SETS].map((scope) => [half, scope, ...fields.map((field) => share(`${half} ${scope} ${field}`))]),
);
printTable(["Sites", "Set", ...fields], rows, 2);
console.log(
  `\nLanguage: ${share("language")}. From the text alone, without what the page declares: ${share("language alone")}.`,
);
