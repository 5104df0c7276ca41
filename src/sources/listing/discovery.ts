/** The files that a run is to deal with: the listing, cut down to the run's shard and limit. */

import { OptionError } from "../../extractor/option-error.js";
import type { Settings } from "../../options/settings.js";
import { RESERVED_NAMES, textExtension } from "../../storage/output-layout.js";
import { isInside, realPath, splitPath } from "../../storage/paths.js";
import type { ReadHooks } from "../../storage/stored-object.js";
import { withoutSecrets } from "../../storage/urls.js";
import { mayBeArchive } from "../formats.js";
import type { OpenSource } from "../source.js";
import { loadFilters } from "./filters.js";
import type { InputFile, ListingPlan } from "./input-file.js";
import type { Inputs } from "./inputs.js";
import { Listing } from "./listing.js";
import { OutputNames } from "./output-names.js";

/** A part of the inputs that could not be listed. */
export interface ListingFailure {
  path: string;
  reason: string;
  message: string;
}

export interface DiscoveryHooks {
  /** Comes when the first input has been found, in any shard. */
  onFirst(): Promise<void>;
  owns(file: InputFile): boolean;
}

export class Discovery {
  passedOver: Record<string, number> = {};
  readonly failures: ListingFailure[] = [];

  constructor(
    private readonly settings: Settings,
    private readonly inputs: Inputs,
    private readonly folder: { real: string; ignoresCase: boolean } | undefined,
    private readonly hooks: ReadHooks,
  ) {}

  /** Throws an `OptionError` if there is no input at all. */
  async *files({ onFirst, owns }: DiscoveryHooks): AsyncGenerator<InputFile[]> {
    const plan = await this.listingPlan();
    await this.refuseOverwriting(plan);
    const listing = new Listing({
      ...plan,
      onFailure: (path, reason, message) => this.failures.push({ path, reason, message }),
    });
    this.passedOver = listing.passedOver;
    let hasInput = false;
    let allowance = this.settings.limit ?? Infinity;
    for await (const chunk of listing.chunks()) {
      if (!hasInput && chunk.length > 0) await onFirst();
      hasInput ||= chunk.length > 0;
      let files = chunk.filter(owns);
      if (allowance < Infinity) [files, allowance] = await this.withinLimit(files, allowance);
      if (hasInput) yield files;
      if (allowance === 0) return;
    }
    if (!hasInput) throw this.nothingFound(this.failures[0]);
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
      report: settings.report,
      expandGlob: hasGlobs ? (await import("./globs.js")).expandGlob : undefined,
      hooks: this.hooks,
      onFailure: () => {},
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
      const count = await this.countDocuments(file, left + 1);
      taken.push(count > left ? { ...file, limit: left } : file);
      left -= Math.min(count, left);
    }
    return [taken, left];
  }

  /** Counting here, ahead of the workers, makes the same documents the first at any number of workers. */
  private async countDocuments(file: InputFile, most: number): Promise<number> {
    if (!mayBeArchive(file)) return 1;
    if (file.isStream) return most;
    let count = 0;
    let source: OpenSource | undefined;
    try {
      const { SourceReader } = await import("../source-reader.js");
      source = await new SourceReader(this.settings, this.hooks).open(file);
      for await (const { kind } of source.entries()) if (kind !== "skip" && ++count === most) break;
    } catch {
      // The worker will meet the same error, and report it.
      count++;
    } finally {
      source?.close();
    }
    return count;
  }

  private nothingFound(failure: ListingFailure | undefined): OptionError {
    const { inputs, filesFrom, include } = this.settings;
    if (failure?.reason === "no-match") return new OptionError(`No files match ${failure.path}`);
    if (failure) return new OptionError(`No input was found. ${failure.path}: ${failure.message}`);
    const kinds = Object.entries(this.passedOver).sort(([, one], [, other]) => other - one);
    const others = kinds.slice(0, 3).map(([kind, count]) => `${count} ${kind}`);
    const hint = others.length > 0 ? ` Passed over: ${others.join(", ")}. See --include and --exclude.` : "";
    const where = [
      ...inputs.slice(0, 3).map(withoutSecrets),
      ...(filesFrom ? [`the list ${withoutSecrets(filesFrom)}`] : []),
    ].join(", ");
    return new OptionError(`No ${include ? "matching" : "HTML"} files found in ${where}.${hint}`);
  }
}
