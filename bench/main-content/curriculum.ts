/** What the model learns from: each page as it is, disguised and abridged, and how much each block counts. */

import { Trait } from "../../src/text/main-content/vocabulary.js";
import { seededRandom } from "../../test/text/feeding.js";
import { shortened, thinned } from "./abridging.js";
import { DISGUISES, UNDISGUISED } from "./disguises.js";
import { type Example, exampleOf } from "./examples.js";
import { type LabelledPage, NEWS } from "./labelled-pages.js";

const VARIANT_IMPORTANCE = 0.4;
/** Few of the pages are news, and much of what people extract is. */
const NEWS_IMPORTANCE = 1.5;
/** A site with more pages than this counts as if it had this many. */
const MOST_PAGES_OF_SITE = 6;
/** A block counts as this many words more than it has, because a stray line is worse than its words. */
const WORDS_FOR_LINE = 4;
/** The types whose content is one run of prose. */
const PROSE_TYPES = ["article", "documentation", "forum", NEWS];

export function examplesOf(pages: LabelledPage[]): Example[] {
  return pages.flatMap((page, index) => {
    const random = seededRandom(page.siteHash + index);
    const pagesOfSite = pages.filter(({ siteHash }) => siteHash === page.siteHash).length;
    const importance = Math.min(1, MOST_PAGES_OF_SITE / pagesOfSite) * (page.type === NEWS ? NEWS_IMPORTANCE : 1);
    const isProse = PROSE_TYPES.includes(page.type);
    const [plain, disguised] = [UNDISGUISED, DISGUISES[index % DISGUISES.length]].map((disguise) => {
      const example = exampleOf(page, disguise);
      return isProse ? withoutCutShort(example) : example;
    });
    if (plain.importance === 0 || disguised.importance === 0) return [];
    const abridged = (example: Example): Example => (isProse ? shortened(example, random) : example);
    const variants = [abridged(plain), disguised, thinned(abridged(random() < 0.5 ? plain : disguised), random)];
    return [
      { ...plain, importance },
      ...variants.map((variant) => ({ ...variant, importance: importance * VARIANT_IMPORTANCE })),
    ];
  });
}

/**
 * The true text of some long pages stops halfway. That would teach the model to lose the ends of texts, so what follows
 * it in the same container counts for nothing if more of the same paragraphs are there.
 */
function withoutCutShort(example: Example): Example {
  const { labels, words } = example;
  const { path, traits, size } = example.blocks as Record<string, Int32Array>;
  const isParagraph = (block: number): boolean => (traits[block] & Trait.Paragraph) !== 0 && size[block] > 100;
  const last = labels.findLastIndex((label, block) => label > 0.5 && isParagraph(block));
  const rest = [...labels.keys()].filter((block) => block > last && path[block] === path[last] && isParagraph(block));
  if (rest.length >= 5) words.fill(0, last + 1, rest[rest.length - 1] + 1);
  return example;
}

/** Roughly how much the page's F1 depends on each block. */
export function weightsOf({ labels, words, importance }: Example): Float32Array {
  const content = words.reduce((sum, count, block) => sum + count * labels[block], 0);
  const scale = importance / (content + 100);
  return Float32Array.from(words, (count) => (count === 0 ? 0 : Math.min(count + WORDS_FOR_LINE, content / 3) * scale));
}
