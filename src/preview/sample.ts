/** Draws pages from all over the inputs: from each input, from files all through it, and from all through an archive. */

import type { PageInput } from "../document/document.js";
import type { Settings } from "../options/settings.js";
import { size } from "../report/figures.js";
import { mayBeArchive } from "../sources/formats.js";
import { Discovery } from "../sources/listing/discovery.js";
import type { InputFile } from "../sources/listing/input-file.js";
import type { Inputs } from "../sources/listing/inputs.js";
import { type Entry, type OpenSource, type Range, WHOLE_FILE } from "../sources/source.js";
import { SourceReader } from "../sources/source-reader.js";
import { readablePath } from "../storage/file-names.js";
import { causeOf } from "../storage/system-errors.js";
import { withoutSecrets } from "../storage/urls.js";
import { evenly, type Sampler, StrideSample, sampleEqually } from "./spread.js";

/** A page with its own copy of its bytes, or why it could not be read. */
export type SampledPage = { source: string; page: PageInput } & ({ html: Buffer } | { failure: string });

export interface Sample {
  pages: SampledPage[];
  filesFound: number;
  notices: string[];
}

/** The stored bytes that are read for each page wanted: in one range of an archive, and in one that has no ranges. */
const RANGE_BYTES_A_PAGE = 1e6;
const ARCHIVE_BYTES_A_PAGE = 8e6;
/** So that even one page comes from the middle of an archive. */
const FEWEST_RANGES = 3;
/** Enough files to fall back on when many hold no page. */
const FEWEST_FILES_HELD = 10_000;

async function copyOf(source: string, entry: Exclude<Entry, { kind: "skip" }>): Promise<SampledPage> {
  if (entry.kind === "failure") return { source, page: entry, failure: entry.message };
  const { html, ...page } = entry;
  if (html instanceof Uint8Array) return { source, page, html: Buffer.from(html) };
  try {
    const chunks: Buffer[] = [];
    for await (const chunk of html) chunks.push(Buffer.from(chunk));
    return { source, page, html: Buffer.concat(chunks) };
  } catch (error) {
    return { source, page, failure: causeOf(error) };
  }
}

class FileSampler {
  /** By file, since one may be read more than once. */
  readonly notices = new Map<string, string>();
  private readonly reader: SourceReader;

  constructor(
    settings: Settings,
    private readonly most: number,
  ) {
    this.reader = new SourceReader(settings);
  }

  samplerOf(file: InputFile): Sampler<SampledPage> {
    if (!file.isStream) return (count) => this.sampleFile(file, count);
    let pages: SampledPage[] | undefined;
    return async (count) => {
      // A pipe can be read only once.
      pages ??= await this.withSource(file, (source) => this.sampleEntries(file, source, this.most));
      return evenly(pages, count);
    };
  }

  private async sampleFile(file: InputFile, count: number): Promise<SampledPage[]> {
    let ranges: Range[] | undefined;
    const pages = await this.withSource(file, async (source) => {
      ranges = await source.split(Math.ceil((source.size ?? 0) / Math.max(count, FEWEST_RANGES)));
      return ranges ? [] : this.sampleEntries(file, source, count);
    });
    const sampleRange = (range: Range) => (share: number) =>
      this.withSource(file, (source) => this.sampleEntries(file, source, share, range));
    return ranges ? sampleEqually(ranges.map(sampleRange), count) : pages;
  }

  private async withSource(
    file: InputFile,
    read: (source: OpenSource) => Promise<SampledPage[]>,
  ): Promise<SampledPage[]> {
    let source: OpenSource | undefined;
    try {
      source = await this.reader.open(file);
      return await read(source);
    } catch (error) {
      return [{ source: file.path, page: WHOLE_FILE, failure: causeOf(error) }];
    } finally {
      source?.close();
    }
  }

  private async sampleEntries(
    file: InputFile,
    source: OpenSource,
    count: number,
    range?: Range,
  ): Promise<SampledPage[]> {
    const end = range ? range.start + count * RANGE_BYTES_A_PAGE : count * ARCHIVE_BYTES_A_PAGE;
    const held = new StrideSample<SampledPage>(count);
    this.notices.delete(file.path);
    for await (const entry of source.entries(range)) {
      if (entry.kind !== "skip" && held.wantsNext()) held.add(await copyOf(file.path, entry));
      if (!source.isArchive || source.position < end || held.items.length < count) continue;
      const name = withoutSecrets(readablePath(file.path));
      if (!range)
        this.notices.set(file.path, `${name} can only be read in order: its first ${size(end)} were sampled.`);
      break;
    }
    return evenly(held.items, count);
  }
}

/** Each input's archives are a group apart from its pages, or many small files would crowd out a few large ones. */
function groupOf(file: InputFile, { roots }: Inputs): string {
  const root = roots.findLastIndex((folder) => file.path.startsWith(folder.path));
  return `${root} ${mayBeArchive(file)}`;
}

/** Rejects with an `OptionError` if there is no input at all. */
export async function samplePages(settings: Settings, inputs: Inputs, count: number): Promise<Sample> {
  const discovery = new Discovery({ ...settings, limit: undefined }, inputs, undefined, {});
  const groups = new Map<string, StrideSample<InputFile>>();
  let filesFound = 0;
  for await (const files of discovery.files({ onFirst: async () => {}, owns: () => true })) {
    filesFound += files.length;
    for (const file of files) {
      const name = groupOf(file, inputs);
      const group = groups.get(name) ?? new StrideSample<InputFile>(Math.max(count, FEWEST_FILES_HELD));
      groups.set(name, group);
      if (group.wantsNext()) group.add(file);
    }
  }
  const sampler = new FileSampler(settings, count);
  const groupSamplers = [...groups.values()].map(({ items }): Sampler<SampledPage> => {
    const samplers = items.map((file) => sampler.samplerOf(file));
    return (share) => sampleEqually(samplers, share);
  });
  const pages = await sampleEqually(groupSamplers, count);
  const unlisted = discovery.failures.map(({ path, message }) => `${withoutSecrets(readablePath(path))}: ${message}`);
  return { pages, filesFound, notices: [...unlisted, ...sampler.notices.values()] };
}
