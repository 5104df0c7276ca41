/** What the model learns from: each page as it is, disguised and abridged, and how much each block counts. */

import { CERTAIN } from "../dist/src/core/main-content/predictor.js";
import { Trait } from "../src/core/main-content/traits.js";
import { seededRandom } from "../test/seeded-random.js";
import { shortened, thinned } from "./abridging.js";
import { DISGUISES, UNDISGUISED } from "./disguises.js";
import { type Example, exampleOf } from "./examples.js";
import { cuttingsOf, grafted } from "./grafting.js";
import { foldOf, type LabelledPage } from "./labelled-pages.js";

export interface WeightedExample extends Example {
  /** How much the page counts. */
  importance: number;
  page: LabelledPage;
}

const VARIANT_IMPORTANCE = 0.4;
/** Forums and shops are in only two sets, snippets say less than a whole text, and each generator counts as one site. */
const SET_IMPORTANCE: Record<string, number> = { wcxb: 1.5, magic: 1.5, europe: 0.6, manuals: 2.5 };
/** A site or generator with more pages of a type than this counts as if it had this many. */
const MOST_PAGES_OF_SITE = 6;
/** To lose a word of a manual is this many times worse than to keep one of its menus. */
const MANUAL_CONTENT_WEIGHT = 2;
/** A block counts as this many words more than it has, because a stray line is worse than its words. */
const WORDS_FOR_LINE = 4;
/** A page counts as this many words longer than it is, so that the very short do not outweigh all others. */
const WORDS_FOR_PAGE = 100;
/** The types whose content is one run of prose. */
const PROSE_TYPES = ["article", "documentation", "forum"];

/** A page as it is, and in one of the disguises. */
function versionsOf(page: LabelledPage, index: number): Example[] {
  return [UNDISGUISED, DISGUISES[index % DISGUISES.length]].map((disguise) => exampleOf(page, disguise));
}

function isNews({ set, type, mainContent }: LabelledPage): boolean {
  return type === "article" && mainContent !== undefined && set !== "wcxb";
}

export function trainingSetOf(pages: LabelledPage[]): WeightedExample[] {
  const versions = pages.map(versionsOf);
  const cuttings = pages.flatMap((page, index) => (isNews(page) ? versions[index].flatMap(cuttingsOf) : []));
  return pages.flatMap((page, index) => {
    const { set, type, groups, mainContent } = page;
    if (!versions[index].every(({ isUsable }) => isUsable)) return [];
    const random = seededRandom(groups[0] + index);
    const isProse = PROSE_TYPES.includes(type) && mainContent !== undefined;
    const [plain, disguised] = isProse ? versions[index].map(withoutCutShort) : versions[index];
    const shortenedEither = (): Example => shortened(random() < 0.5 ? plain : disguised, random);
    const variants = [disguised];
    if (isNews(page)) {
      // From a site that is held out whenever this one is.
      const ofFold = cuttings.filter(({ example }) => foldOf(example.groups[0]) === foldOf(groups[0]));
      variants.push(grafted(shortenedEither(), ofFold[Math.floor(random() * ofFold.length)], random));
    }
    if (isProse) variants.push(shortened(plain, random));
    if (mainContent !== undefined) variants.push(thinned(isProse ? shortenedEither() : plain, random));
    const pagesOfSite = pages.filter((other) => other.groups[0] === groups[0] && other.type === type).length;
    const importance = Math.min(1, MOST_PAGES_OF_SITE / pagesOfSite) * (SET_IMPORTANCE[set] ?? 1);
    return [
      { ...plain, page, importance },
      ...variants.map((variant) => ({ ...variant, page, importance: importance * VARIANT_IMPORTANCE })),
    ];
  });
}

/**
 * The true text of some long pages stops halfway. That would teach the model to lose the ends of texts, so what follows
 * it in the same container counts for nothing if more of the same paragraphs are there.
 */
function withoutCutShort(example: Example): Example {
  const { labels, words } = example;
  const { path, traits, size } = example.blocks;
  const isParagraph = (block: number): boolean => (traits[block] & Trait.Paragraph) !== 0 && size[block] > 100;
  const last = labels.findLastIndex((label, block) => label > 0.5 && isParagraph(block));
  const rest = [...labels.keys()].filter((block) => block > last && path[block] === path[last] && isParagraph(block));
  if (rest.length >= 5) words.fill(0, last + 1, rest[rest.length - 1] + 1);
  return example;
}

/**
 * Roughly how much the page's F1 depends on each block. That is less where the `chances` of the last pass take in much
 * else. Articles keep their weight, because a short one among teasers is just what has to be learned.
 */
export function weightsOf({ labels, words, importance, page }: WeightedExample, chances?: Int32Array): Float32Array {
  const content = words.reduce((sum, count, block) => sum + count * labels[block], 0);
  const isDiscounted = chances !== undefined && page.type !== "article";
  const taken = isDiscounted
    ? words.reduce((sum, count, block) => sum + (count * chances[block]) / CERTAIN, 0)
    : content;
  const scale = importance / ((content + Math.max(taken, content / 2)) / 2 + WORDS_FOR_PAGE);
  const contentWeight = page.set === "manuals" ? MANUAL_CONTENT_WEIGHT : 1;
  return new Float32Array(words).map((count, block) => {
    const weight = Math.min(count + WORDS_FOR_LINE, content / 3) * (labels[block] > 0.5 ? contentWeight : 1);
    return count === 0 ? 0 : weight * scale;
  });
}
