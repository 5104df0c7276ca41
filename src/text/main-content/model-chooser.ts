/** Chooses a page's main content: each pass of the model gives every block a chance, and the likely ones are kept. */

import { ContextFeatures } from "./context-features.js";
import { FeatureTable } from "./feature-table.js";
import { CERTAIN, type Forest, predict } from "./forest.js";
import { MarkFeatures } from "./mark-features.js";
import { column, MOST_BLOCKS, type Outline } from "./outline.js";
import { PageFeatures } from "./page-features.js";
import { Survey } from "./survey.js";
import { tidy } from "./tidying.js";

export class ModelChooser {
  readonly table = new FeatureTable();
  readonly odds = column();
  readonly chances = column();
  private readonly chosen = new Uint8Array(MOST_BLOCKS);
  private readonly sizeByChance = new Float64Array(CERTAIN + 1);
  private readonly survey: Survey;
  private readonly marks: MarkFeatures;
  private readonly page: PageFeatures;
  private readonly context: ContextFeatures;

  constructor(
    readonly outline: Outline,
    public passes: Forest[],
  ) {
    this.survey = new Survey(outline);
    this.marks = new MarkFeatures(this.survey, this.table);
    this.page = new PageFeatures(this.survey, this.table);
    this.context = new ContextFeatures(this.survey, this.table, this.page);
  }

  /** Gives 1 for each block that is main content, and 0 for each other. */
  choose(keepsHeadline = false): Uint8Array {
    const { count } = this.outline.blocks;
    if (count < 2) return this.chosen.fill(1, 0, 1);
    this.addFeatures(this.passes.length - 1);
    predict(this.passes[this.passes.length - 1], this.table, this.odds, this.chances);
    const least = this.leastChance();
    for (let block = 0; block < count; block++) this.chosen[block] = +(this.chances[block] >= least);
    tidy(this.survey, this.chosen, keepsHeadline);
    return this.chosen;
  }

  /** Fills the table as a pass sees it. That takes only the passes before it, so training can call it too. */
  addFeatures(pass: number): void {
    this.table.begin(this.outline.blocks.count);
    this.odds.fill(0, 0, this.table.stride);
    this.survey.take();
    this.marks.add();
    this.page.add();
    for (let earlier = 0; earlier < pass; earlier++) {
      predict(this.passes[earlier], this.table, this.odds, this.chances);
      this.context.add(this.chances);
    }
  }

  /** The cut with the best expected F1. It falls when nothing is likely, so some block is always kept. */
  private leastChance(): number {
    const { sizeByChance, chances } = this;
    const { count, size } = this.outline.blocks;
    sizeByChance.fill(0);
    let expected = 0;
    for (let block = 0; block < count; block++) {
      sizeByChance[chances[block]] += size[block];
      expected += (size[block] * chances[block]) / CERTAIN;
    }
    let least = 0;
    let best = 0;
    let kept = 0;
    let right = 0;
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
