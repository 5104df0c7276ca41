/** The files that a run is to deal with: the listing, cut down to the run's shard and limit. */

import { OptionError } from "../extractor/option-error.js";
import type { Settings } from "../options/settings.js";
import { textExtension } from "../sinks/sinks.js";
import { archiveFormat, loadSource } from "../sources/formats.js";
import { loadFilters } from "../sources/listing/filters.js";
import type { Inputs } from "../sources/listing/inputs.js";
import { type InputFile, Listing, type ListingPlan } from "../sources/listing/listing.js";
import { OutputNames } from "../sources/listing/output-names.js";
import { systemPath } from "../storage/file-names.js";
import { isInside, realPath, splitPath } from "../storage/paths.js";
import { isInShard, NO_SHARDS } from "./shards.js";
import { type OutputFolder, RESERVED_NAMES } from "./state/output-folder.js";

/** A part of the inputs that could not be listed. */
export interface Gap {
  path: string;
  reason: string;
  message: string;
}

export interface Finds {
  files: InputFile[];
  /** The files of other shards. */
  elsewhere: InputFile[];
  gaps: Gap[];
}

export class Discovery {
  passedOver: Record<string, number> = {};

  constructor(
    private readonly settings: Settings,
    private readonly inputs: Inputs,
    private readonly folder: OutputFolder | undefined,
  ) {}

  /** Gives nothing until some input has been found, in any shard, and throws an `OptionError` if none is. */
  async *finds(): AsyncGenerator<Finds> {
    const { shard = NO_SHARDS, limit } = this.settings;
    const gaps: Gap[] = [];
    const plan = await this.listingPlan();
    await this.refuseOverwriting(plan);
    const listing = new Listing({ ...plan, onGap: (path, reason, message) => gaps.push({ path, reason, message }) });
    this.passedOver = listing.passedOver;
    let hasInput = false;
    let allowance = limit ?? Infinity;
    for await (const chunk of listing.chunks()) {
      hasInput ||= chunk.length > 0;
      if (!hasInput) continue;
      let files: InputFile[] = [];
      const elsewhere: InputFile[] = [];
      for (const file of chunk) (isInShard(file.output, shard) ? files : elsewhere).push(file);
      if (limit !== undefined) [files, allowance] = await this.withinLimit(files, allowance);
      yield { files, elsewhere, gaps: gaps.splice(0) };
      if (allowance === 0) return;
    }
    if (!hasInput) throw this.nothingFound(gaps[0]);
    yield { files: [], elsewhere: [], gaps };
  }

  private async listingPlan(): Promise<ListingPlan> {
    const { settings, inputs, folder } = this;
    const mustDiffer = settings.format === "txt" && folder !== undefined;
    const hasGlobs = inputs.roots.some(({ globs }) => globs.length > 0);
    return {
      inputs,
      filters: await loadFilters(settings.include, settings.exclude),
      names: new OutputNames({
        extension: textExtension(settings),
        mustDiffer,
        ignoresCase: mustDiffer && folder.ignoresCase,
      }),
      out: folder?.real,
      reserved: RESERVED_NAMES,
      report: settings.report,
      expandGlob: hasGlobs ? (await import("../sources/listing/globs.js")).expandGlob : undefined,
      onGap: () => {},
    };
  }

  /** Inputs may lie within the output folder, unless one could be overwritten or be an earlier run's output. */
  private async refuseOverwriting(plan: ListingPlan): Promise<void> {
    const { out, inputs } = plan;
    if (out === undefined) return;
    const isTxt = this.settings.format === "txt";
    const outputName = isTxt ? /\.(txt|md)$/i : /^part-.*\.(jsonl|parquet)(\.gz|\.zst)?$/i;
    const refuse = (path: string): void => {
      const name = splitPath(path)[1];
      if (!(outputName.test(name) || RESERVED_NAMES.includes(name)) || !isInside(realPath(path), out)) return;
      throw new OptionError(
        `The input ${path} is in the output folder and is named like an output. Exclude it, or choose another output folder.`,
      );
    };
    for (const path of inputs.files) if (!plan.filters.excludes(path, path)) refuse(path);
    const mayTakeOutputs = this.settings.include !== undefined || plan.expandGlob !== undefined;
    if (!mayTakeOutputs || !inputs.roots.some(({ real }) => isInside(real, out))) return;
    for await (const chunk of new Listing(plan).chunks()) for (const { path } of chunk) refuse(path);
  }

  private async withinLimit(files: InputFile[], allowance: number): Promise<[taken: InputFile[], left: number]> {
    const taken: InputFile[] = [];
    let left = allowance;
    for (const file of files) {
      if (left === 0) break;
      const count = await this.countDocuments(file.path, left + 1);
      taken.push(count > left ? { ...file, limit: left } : file);
      left -= Math.min(count, left);
    }
    return [taken, left];
  }

  /** Counting here, ahead of the workers, makes the same documents the first at any number of workers. */
  private async countDocuments(path: string, most: number): Promise<number> {
    const format = archiveFormat(path);
    if (format === undefined) return 1;
    let count = 0;
    try {
      for await (const { kind } of (await loadSource(format))(systemPath(path), this.settings)) {
        if (kind !== "skip" && ++count === most) break;
      }
    } catch {
      // The worker will meet the same error, and report it.
      count++;
    }
    return count;
  }

  private nothingFound(gap: Gap | undefined): OptionError {
    const { inputs, filesFrom, include } = this.settings;
    if (gap?.reason === "no-match") return new OptionError(`No files match ${gap.path}`);
    if (gap) return new OptionError(`No input was found. ${gap.path}: ${gap.message}`);
    const kinds = Object.entries(this.passedOver).sort(([, one], [, other]) => other - one);
    const others = kinds.slice(0, 3).map(([kind, count]) => `${count} ${kind}`);
    const hint = others.length > 0 ? ` Passed over: ${others.join(", ")}. See --include and --exclude.` : "";
    const where = [...inputs.slice(0, 3), ...(filesFrom ? [`the list ${filesFrom}`] : [])].join(", ");
    return new OptionError(`No ${include ? "matching" : "HTML"} files found in ${where}.${hint}`);
  }
}
