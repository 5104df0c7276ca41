/** Chooses a page's main content: each pass of the model gives every block a chance, and the likely ones are kept. */

import { bit, max } from "../bytes/numbers.js";
import { divide } from "../target.js";
import { ContextFeatures } from "./context-features.js";
import { FeatureTable } from "./feature-table.js";
import { addTrees } from "./kernels.js";
import { Fact, Outline } from "./outline.js";
import { PageAnalysis } from "./page-analysis.js";
import { PageFeatures } from "./page-features.js";
import { OutputFormat, Postprocessor } from "./postprocess.js";
import { CERTAIN, Predictor } from "./predictor.js";
import { magnitude } from "./scales.js";
import { Trait } from "./traits.js";
import { Forest, LANES, LEAF_SCALE, Model, wholeLanes } from "./trees.js";
import { VocabularyFeatures } from "./vocabulary-features.js";

const LEAST_CAPACITY: i32 = 1024;
/** Any bare page looks a little like a manual. One with code, or with links to files beside it, gets the benefit of the doubt. */
const LEAST_MANUAL_ODDS: f64 = 1.5 * LEAF_SCALE;
const ODDS_FOR_FILE_LINKS: f64 = 3.75 * LEAF_SCALE;
const ODDS_FOR_CODE: f64 = 2.25 * LEAF_SCALE;
/** The most blocks that the detector of manuals is asked about. */
const DETECTED_BLOCKS: i32 = 24;
const ALL_LANES: i32 = (1 << LANES) - 1;
let shared: ModelChooser | null = null;

/** The chooser that all pages share, made large enough for this one. What it gives is valid until the next call. */
export function chooserFor(outline: Outline): ModelChooser {
  // A spare row holds a total.
  const rows = wholeLanes(max(outline.blocks.count, outline.containers.count) + 1);
  if (shared === null || (shared as ModelChooser).chosen.length < rows) {
    shared = new ModelChooser(max(LEAST_CAPACITY, 2 * rows), outline);
  }
  const chooser = shared as ModelChooser;
  chooser.analysis.outline = outline;
  return chooser;
}

export class ModelChooser {
  readonly table: FeatureTable;
  readonly predictor: Predictor;
  readonly analysis: PageAnalysis;
  readonly chosen: Uint8Array;
  private readonly sizeByChance: Float64Array = new Float64Array(CERTAIN + 1);
  private readonly manualOdds: Int32Array;
  private readonly vocabulary: VocabularyFeatures;
  private readonly page: PageFeatures;
  private readonly postprocessor: Postprocessor;
  private readonly context: ContextFeatures;

  constructor(capacity: i32, outline: Outline) {
    const table = new FeatureTable();
    const analysis = new PageAnalysis(capacity, outline);
    const page = new PageFeatures(capacity, analysis, table);
    const predictor = new Predictor(capacity);
    const chosen = new Uint8Array(capacity);
    this.table = table;
    this.analysis = analysis;
    this.page = page;
    this.vocabulary = new VocabularyFeatures(analysis, table);
    this.context = new ContextFeatures(capacity, analysis, table, page);
    this.predictor = predictor;
    this.chosen = chosen;
    this.manualOdds = new Int32Array(capacity);
    this.postprocessor = new Postprocessor(capacity, analysis, predictor.chances, chosen);
  }

  /** Gives 1 for each block that is main content, and 0 for each other. */
  choose(model: Model, output: OutputFormat): Uint8Array {
    const passes = model.passes;
    const count = this.analysis.outline.blocks.count;
    if (count < 2) return this.chosen.fill(1, 0, 1);
    this.addFeatures(passes, passes.length - 1);
    this.predictor.predict(passes[passes.length - 1], this.table);
    const least = this.leastChance();
    for (let block = 0; block < count; block++) this.chosen[block] = bit(this.predictor.chances[block] >= least);
    this.postprocessor.run(this.isManual(model.manualDetector), output);
    return this.chosen;
  }

  /** The same, where the content is known to be all the blocks from one on. */
  chooseFrom(first: i32): Uint8Array {
    return this.chosen.fill(0, 0, first).fill(1, first, this.analysis.outline.blocks.count);
  }

  /** Fills the table as a pass sees it. That takes only the passes before it, so training can call it too. */
  addFeatures(passes: Forest[], pass: i32): void {
    this.table.begin(this.analysis.outline.blocks.count);
    this.predictor.begin(this.table);
    this.analysis.compute();
    this.vocabulary.add();
    this.page.add();
    const columns = this.table.columns;
    for (let earlier = 0; earlier < pass; earlier++) {
      this.predictor.predict(passes[earlier], this.table);
      this.table.truncate(columns);
      this.context.add(this.predictor.chances);
    }
  }

  /** By the mean of the detector's odds over some of the chosen blocks. */
  private isManual(detector: Forest): boolean {
    const blocks = this.analysis.outline.blocks;
    const table = this.table;
    const manualOdds = this.manualOdds.fill(0, 0, table.stride);
    const step = 1 + divide(blocks.count, DETECTED_BLOCKS);
    let odds: f64 = 0;
    let size: f64 = 0;
    let traits = 0;
    for (let block = 0, seen = 0, known = 0; block < blocks.count; block++) {
      if (this.chosen[block] === 0) continue;
      traits |= blocks.traits[block] | blocks.innerTraits[block];
      if (seen++ % step !== 0) continue;
      if (block >= known) {
        known = wholeLanes(block + 1);
        addTrees(detector, 0, detector.treeCount, table.bytes, table.stride, known - LANES, ALL_LANES, manualOdds);
      }
      const weight: f64 = magnitude(blocks.size[block]);
      odds += weight * manualOdds[block];
      size += weight;
    }
    const facts = this.analysis.outline.facts;
    const fileLinks = (facts[Fact.FileLinks] as f64) / (1 + facts[Fact.OutwardLinks]);
    const benefit = fileLinks * ODDS_FOR_FILE_LINKS + (traits & Trait.Code ? ODDS_FOR_CODE : 0);
    return odds > size * (LEAST_MANUAL_ODDS - benefit);
  }

  /** The cut with the best expected F1. It falls when nothing is likely, so some block is always kept. */
  private leastChance(): i32 {
    const sizeByChance = this.sizeByChance.fill(0);
    const chances = this.predictor.chances;
    const blocks = this.analysis.outline.blocks;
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
