/** Makes prose and edited copies of it, and measures how alike two texts are without any of the product's code. */

import { pick, seededRandom } from "./seeded-random.js";

const PARTS = [
  "The old farmer|A young teacher|Our neighbour|The village doctor|Her brother|The ferry captain|A tired student|My aunt",
  "carried|painted|mended|borrowed|noticed|described|counted|followed|bought|remembered|photographed",
  "the wooden|some broken|several heavy|those little|all the yellow|two of the famous|many curious",
  "baskets|windows|ladders|letters|bicycles|lanterns|blankets|kettles|pictures|benches|umbrellas",
  "near the harbour|with great care|behind the church|on the way to market|beside that river|under the bridge",
  "before breakfast|and then went home|while it was raining|during the winter|after the meeting|every other week",
].map((choices) => choices.split("|"));

/** Lines of English that differ for each seed. Five pass the quality rules, and many more grow repetitive. */
export function prose(seed, lines = 5) {
  const random = seededRandom(seed);
  const sentence = () => `${PARTS.map((choices) => pick(choices, random)).join(" ")}.`;
  return Array.from({ length: lines }, () => `${sentence()} ${sentence()}`).join("\n");
}

/** Replaces this share of the words, and at least one, each at a random place, with new ones. */
export function edited(text, rate, random) {
  const parts = text.split(/(\s+)/);
  const places = [...parts.keys()].filter((index) => /\p{L}/u.test(parts[index]));
  for (let left = Math.ceil(places.length * rate); left > 0; left--) {
    const [place] = places.splice(Math.floor(random() * places.length), 1);
    parts[place] = Array.from({ length: 7 }, () => pick("abcdefghijklmnopqrstuvwxyz", random)).join("");
  }
  return parts.join("");
}

function shingles(text) {
  const plain = text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/\p{Mn}/gu, "");
  const words = plain.replace(/\d+([.,]\d+)*/g, "0").match(/[^\s\p{P}$+<=>^`|~]+/gu) ?? [];
  return new Set(words.slice(4).map((_, index) => words.slice(index, index + 5).join(" ")));
}

/** Jaccard's, of the runs of five words. */
export function similarity(one, other) {
  const [first, second] = [shingles(one), shingles(other)];
  const shared = [...first].filter((shingle) => second.has(shingle)).length;
  return shared / (first.size + second.size - shared);
}

export const shareKey = (one, other) => one.some((key) => other.includes(key));

export const paragraphs = (text) => text.replace(/^/gm, "<p>");
