/** What the listing gives for each input, and what it is given. */

import type { Location } from "../../storage/stored-object.js";
import { archiveFormat } from "../formats.js";
import type { Inputs } from "./inputs.js";
import type { OutputNames } from "./output-names.js";
import { pageUrlOf } from "./page-urls.js";
import type { SelectionPlan } from "./selection.js";

const CHUNK_FILES = 512;

export interface InputFile extends Location {
  /** From the output folder: a page's file, or the folder for an archive's documents. A stream's has no extension. */
  output: string;
  /** Take only so many of an archive's documents. */
  limit?: number;
}

export interface ListingPlan extends SelectionPlan {
  inputs: Inputs;
  names: OutputNames;
  /** The further copy of the report, which may be a page among the inputs. */
  report: string | undefined;
  expandGlob: typeof import("./globs.js").expandGlob | undefined;
}

/** Gives a page its own address. `relative` is its path under the folder that `siteUrl` stands for. */
export function addPageUrl(file: InputFile, siteUrl: string | undefined, relative: string): InputFile {
  if (siteUrl !== undefined && (file.isPage || !archiveFormat(relative))) file.pageUrl = pageUrlOf(siteUrl, relative);
  return file;
}

/** There is always one, so that an empty folder counts as a piece of work too. */
export function* inChunks<Item>(items: Item[]): Generator<Item[]> {
  for (let start = 0; start === 0 || start < items.length; start += CHUNK_FILES) {
    yield items.slice(start, start + CHUNK_FILES);
  }
}
