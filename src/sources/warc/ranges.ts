/** Finds where a WARC file can be split: at records that a reader from the file's start would come to. */

import { Byte } from "../../extractor/bytes.js";
import type { Codec } from "../../storage/codecs/codec.js";
import { ObjectWindow } from "../../storage/object-window.js";
import { PlainContent } from "../content.js";
import { VERSION_PREFIX } from "./records.js";
import { RecordScanner } from "./scanner.js";

/** Enough for most headers. */
const HEADER_READ_BYTES = 2048;
const SHORTEST_PROBE_BYTES = 256 << 10;
const LONGEST_PROBE_BYTES = 8 << 20;
/** A file that is compressed as a whole has no boundary, and should not be searched to its end for one. */
const MOST_PROBES_BEFORE_FIRST = 3;

/** Hops from header to header, so it never looks inside a payload. */
export async function plainBoundaries(stored: ObjectWindow, rangeBytes: number): Promise<number[]> {
  const content = new PlainContent({ position: 0 }, new ObjectWindow(stored.object, HEADER_READ_BYTES));
  const boundaries = [0];
  for await (const found of new RecordScanner(content, false).records(0)) {
    const start = found.kind === "record" ? found.record.start : 0;
    if (start >= boundaries[boundaries.length - 1] + rangeBytes) boundaries.push(start);
  }
  return boundaries;
}

/** The ends of members are known only by decoding them, so this looks for one near each place where it wants a boundary. */
export async function memberBoundaries(stored: ObjectWindow, codec: Codec, rangeBytes: number): Promise<number[]> {
  const probes = new ObjectWindow(stored.object, 0);
  const boundaries = [0];
  let misses = 0;
  for (let offset = rangeBytes; offset < (stored.object.size ?? 0); offset += rangeBytes) {
    const boundary = await findBoundary(probes, codec, offset);
    if (boundary !== undefined) boundaries.push(boundary);
    else if (boundaries.length === 1 && ++misses === MOST_PROBES_BEFORE_FIRST) break;
    offset = boundary ?? offset + Math.max(0, LONGEST_PROBE_BYTES - rangeBytes);
  }
  return boundaries;
}

/**
 * A compressed WARC file in a payload shows through, because compressors store what they cannot shrink. But they do so
 * in blocks, each with a header that breaks the run of inner members. A run longer than any block is the file's own.
 */
async function findBoundary(stored: ObjectWindow, codec: Codec, offset: number): Promise<number | undefined> {
  for (let length = SHORTEST_PROBE_BYTES; length <= LONGEST_PROBE_BYTES; length *= 2) {
    const bytes = await stored.slice(offset, length);
    for (let start = bytes.indexOf(codec.magic); start >= 0; ) {
      const end = endOfRun(bytes, codec, start);
      if (end - start > codec.longestVerbatimRun) return offset + start;
      start = bytes.indexOf(codec.magic, Math.max(end, start + 1));
    }
    if (bytes.length < length) break;
  }
  return undefined;
}

/** Follows members that hold whole records, for as long as it takes to prove them the file's own. */
function endOfRun(stored: Buffer, codec: Codec, start: number): number {
  let end = start;
  while (end - start <= codec.longestVerbatimRun) {
    const member = codec.decodeSmall(stored.subarray(end));
    if (member?.bytes.toString("latin1", 0, VERSION_PREFIX.length) !== VERSION_PREFIX) break;
    const next = end + member.storedLength;
    if (member.bytes.at(-1) !== Byte.LineFeed || !codec.magic.equals(stored.subarray(next, next + codec.magic.length)))
      break;
    end = next;
  }
  return end;
}
