/** The zip format, which WACZ is too: the pages among its members. A damaged member fails alone. */

import type { NamePlan } from "../member-names.js";
import { keyOf, Members } from "../members.js";
import type { Input, Range, SourceEntry, SourceFailure } from "../source.js";
import { type Directory, findDirectories, listEntries } from "./directory.js";
import { LOCAL_HEADER_BYTES, memberContent, type ZipEntry } from "./entries.js";
import { scanEntries } from "./local-headers.js";

/** A stretch of the directory, which need not be in the order of the members. `start` and `end` add up their sizes. */
interface EntryRange extends Range {
  directory: Directory;
  names: NamePlan;
}

const isFolder = ({ name }: ZipEntry): boolean => name.endsWith("/");
const storedBytesOf = ({ name, compressedSize }: ZipEntry): number => LOCAL_HEADER_BYTES + name.length + compressedSize;

/** By the directory or, where that is lost, from the front. */
export async function* entriesOf(input: Input, only?: Directory): AsyncGenerator<ZipEntry | SourceFailure> {
  const directories = only ? [only] : await findDirectories(input.stored);
  if (!directories) yield* scanEntries(input);
  for (const directory of directories ?? []) yield* listEntries(input.stored, directory);
}

export async function* read(input: Input, range?: Range): AsyncGenerator<SourceEntry> {
  const { start = 0, directory, names } = (range ?? {}) as Partial<EntryRange>;
  const members = new Members(input, names);
  let position = start;
  for await (const entry of entriesOf(input, directory)) {
    if ("kind" in entry) yield entry;
    if ("kind" in entry || isFolder(entry)) continue;
    input.position = position;
    yield* members.entriesOf(entry, memberContent(input, entry));
    position += storedBytesOf(entry);
  }
}

/** The names of the pages depend on those before them, so they are settled here. */
export async function split(input: Input, rangeBytes: number): Promise<Range[] | undefined> {
  const members = new Members(input);
  const ranges: EntryRange[] = [];
  let [position, hasPage] = [0, false];
  for (const whole of (await findDirectories(input.stored)) ?? []) {
    let range: EntryRange | undefined;
    for await (const entry of listEntries(input.stored, whole)) {
      if (!range || range.end - range.start >= rangeBytes) {
        const directory = { ...whole, start: range?.directory.end ?? whole.start };
        range = { start: position, end: position, directory, names: members.names.beginPlan() };
        ranges.push(range);
      }
      range.directory.end = entry.listedUpTo;
      if (isFolder(entry)) continue;
      position += storedBytesOf(entry);
      range.end = position;
      const kind = members.kindOf(entry);
      if (kind !== "page" && "reason" in kind) continue;
      // One reader that feeds every worker is quicker than a worker alone with a large WARC file.
      if (kind !== "page" && !kind.isPage) return undefined;
      members.names.next(keyOf(entry));
      hasPage = true;
    }
  }
  return hasPage ? ranges : undefined;
}
