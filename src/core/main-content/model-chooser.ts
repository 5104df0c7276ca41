/** Chooses a page's main content: each pass of the model gives every block a chance, and the likely ones are kept. */

import { bit, max } from "../bytes/numbers.js";
import { ContextFeatures } from "./context-features.js";
import { FeatureTable } from "./feature-table.js";
import { Outline } from "./outline.js";
import { PageFeatures } from "./page-features.js";
import { postprocess } from "./postprocess.js";
import { CERTAIN, Predictor } from "./predictor.js";
import { Survey } from "./survey.js";
import { Forest, wholeLanes } from "./trees.js";
import { VocabularyFeatures } from "./vocabulary-features.js";

const LEAST_CAPACITY: i32 = 1024;
let shared: ModelChooser | null = null;

/** The chooser that all pages share, made large enough for this one. What it gives is valid until the next call. */
export function chooserFor(outline: Outline): ModelChooser {
  // A spare row holds a total.
  const rows = wholeLanes(max(outline.blocks.count, outline.containers.count) + 1);
  if (shared === null || (shared as ModelChooser).chosen.length < rows) {
    shared = new ModelChooser(max(LEAST_CAPACITY, 2 * rows), outline);
  }
  const chooser = shared as ModelChooser;
  chooser.survey.outline = outline;
  return chooser;
}

export class ModelChooser {
  readonly table: FeatureTable;
  readonly predictor: Predictor;
  readonly survey: Survey;
  readonly chosen: Uint8Array;
  private readonly sizeByChance: Float64Array = new Float64Array(CERTAIN + 1);
  private readonly vocabulary: VocabularyFeatures;
  private readonly page: PageFeatures;
  private readonly context: ContextFeatures;

  constructor(capacity: i32, outline: Outline) {
    const table = new FeatureTable();
    const survey = new Survey(capacity, outline);
    const page = new PageFeatures(capacity, survey, table);
    this.table = table;
    this.survey = survey;
    this.page = page;
    this.vocabulary = new VocabularyFeatures(survey, table);
    this.context = new ContextFeatures(capacity, survey, table, page);
    this.predictor = new Predictor(capacity);
    this.chosen = new Uint8Array(capacity);
  }

  /** Gives 1 for each block that is main content, and 0 for each other. */
  choose(passes: Forest[], keepsHeadline: boolean): Uint8Array {
    const count = this.survey.outline.blocks.count;
    if (count < 2) return this.chosen.fill(1, 0, 1);
    this.addFeatures(passes, passes.length - 1);
    this.predictor.predict(passes[passes.length - 1], this.table);
    const least = this.leastChance();
    for (let block = 0; block < count; block++) this.chosen[block] = bit(this.predictor.chances[block] >= least);
    postprocess(this.survey, this.chosen, keepsHeadline);
    return this.chosen;
  }

  /** Fills the table as a pass sees it. That takes only the passes before it, so training can call it too. */
  addFeatures(passes: Forest[], pass: i32): void {
    this.table.begin(this.survey.outline.blocks.count);
    this.predictor.begin(this.table);
    this.survey.take();
    this.vocabulary.add();
    this.page.add();
    for (let earlier = 0; earlier < pass; earlier++) {
      this.predictor.predict(passes[earlier], this.table);
      this.context.add(this.predictor.chances);
    }
  }

  /** The cut with the best expected F1. It falls when nothing is likely, so some block is always kept. */
  private leastChance(): i32 {
    const sizeByChance = this.sizeByChance.fill(0);
    const chances = this.predictor.chances;
    const blocks = this.survey.outline.blocks;
    for (let block = 0; block < blocks.count; block++) sizeByChance[chances[block]] += blocks.size[block];
    let expected: f64 = 0;
    for (let chance = CERTAIN; chance > 0; chance--) expected += (sizeByChance[chance] * chance) / CERTAIN;
    let least = 0;
    let best: f64 = 0;
    let kept: f64 = 0;
    let right: f64 = 0;
    for (let chance = CERTAIN; chance > 0; chance--) {
      kept += sizeByChance[chance];
      right += (sizeByChance[chance] * chance) / CERTAIN;
      if (!(right / (kept + expected) > best)) continue;
      best = right / (kept + expected);
      least = chance;
    }
    return least;
  }
}
