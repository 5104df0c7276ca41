/** The text options in the core's terms. */

import type { Step as CoreStep } from "../core/html/selector.js";
import { Option } from "../core/options.js";
import type { PageExtractor as CoreExtractor } from "../core/page-extractor.js";
import type { CoreInstance } from "./core-instance.js";
import { parseSelectors, type Step } from "./selector-parser.js";
import type { ExtractorOptions } from "./text-options.js";

export class CoreOptions {
  /** The same for options that an extractor of the core can serve alike. */
  readonly key: string;
  /** The text of each selector of `drop`. */
  readonly drops: string[];
  private readonly bits: number;
  private readonly dropped: Step[];
  private readonly selected: Step[];

  /** Throws an `OptionError` for a bad selector. */
  constructor(options: ExtractorOptions, hostReadsAttributes: boolean) {
    this.bits =
      (options.dropHidden ? Option.DropHidden : 0) |
      (options.sourceNewlines === "keep" ? Option.KeepNewlines : 0) |
      (options.cellSeparator === "newline" ? Option.CellsAsLines : 0) |
      (options.invalidReferences === "keep" ? Option.KeepInvalidReferences : 0) |
      (options.markdown ? Option.Markdown : 0) |
      (options.links ? Option.Links : 0) |
      (options.mainContent ? Option.MainContent : 0) |
      (options.metadata ? Option.Metadata : 0) |
      (hostReadsAttributes ? Option.HostReadsAttributes : 0);
    const dropped = options.drop === undefined ? [] : parseSelectors(options.drop, "--drop");
    this.dropped = dropped;
    this.drops = dropped.map(({ selector }) => selector);
    this.selected = options.select === undefined ? [] : parseSelectors(options.select, "--select");
    this.key = JSON.stringify([this.bits, options.drop, options.select]);
  }

  newExtractor(core: CoreInstance): CoreExtractor {
    const extractor = core.exports.newExtractor(this.bits);
    for (const step of this.dropped) core.exports.addSelector(extractor, buildStep(core, step), false);
    for (const step of this.selected) core.exports.addSelector(extractor, buildStep(core, step), true);
    return extractor;
  }
}

function buildStep(core: CoreInstance, step: Step): CoreStep {
  const { exports } = core;
  const built = exports.newStep(step.previous === undefined ? null : buildStep(core, step.previous), step.isChild);
  if (step.tagName !== undefined) {
    core.reply(step.tagName);
    exports.requireTag(built);
  }
  for (const { name, operator, value, ignoresCase } of step.attributes) {
    core.reply(name + value);
    exports.requireAttribute(built, Buffer.byteLength(name), operator, ignoresCase);
  }
  for (const excluded of step.excluded) exports.exclude(built, buildStep(core, excluded));
  return built;
}
