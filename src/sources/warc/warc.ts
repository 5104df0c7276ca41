/** The WARC format (ISO 28500; versions 0.17 to 1.1), plain or compressed. */

import { openCodec, openContent } from "../content.js";
import { failure } from "../damage.js";
import { type Input, type Range, type SourceEntry, SourceError } from "../source.js";
import { toEntry } from "./payload.js";
import { memberBoundaries, plainBoundaries } from "./ranges.js";
import { isPlacedByMember, RecordScanner } from "./scanner.js";

export async function* read(input: Input, range?: Range): AsyncGenerator<SourceEntry> {
  const { maxBytes } = input.options;
  const start = range?.start ?? 0;
  const content = await openContent(input, start);
  let isEmpty = true;
  try {
    const isByMember = start > 0 ? content.compression !== undefined : await isPlacedByMember(content);
    const scanner = new RecordScanner(content, isByMember, maxBytes);
    for await (const found of scanner.records(content.compression ? 0 : start, range?.end)) {
      isEmpty = false;
      if (found.kind === "failure") {
        yield found;
        continue;
      }
      const { key, offset, where } = found.place;
      yield await toEntry(found.record, found.block, found.place, maxBytes).catch((error) =>
        failure(error, { key, offset }, `record at ${where}`),
      );
    }
    if (isEmpty) throw new SourceError("truncated-archive", "the file holds no WARC record");
  } finally {
    await content.close();
  }
}

export async function split(input: Input, rangeBytes: number): Promise<Range[] | undefined> {
  const { stored } = input;
  const { access, size = 0 } = stored.object;
  const codec = await openCodec(stored, false);
  // A hop for each record would be a request for each.
  if (!codec && access !== "local") return undefined;
  if (codec?.name === "zstd" && !(await isPlacedByMember(await openContent(input)))) return undefined;
  const starts = codec ? await memberBoundaries(stored, codec, rangeBytes) : await plainBoundaries(stored, rangeBytes);
  if (starts.length > 1 && input.isNamed && !(await givesDocument(input))) return undefined;
  return starts.map((start, index) => ({ start, end: starts[index + 1] ?? size }));
}

async function givesDocument(input: Input): Promise<boolean> {
  for await (const { kind } of read(input)) if (kind !== "skip") return true;
  return false;
}
