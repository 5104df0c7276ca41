/** Tells a format by its first bytes, on a pipe or under a name that says nothing. */

import { compressionOf } from "../storage/codecs/codecs.js";
import { decodeMembers } from "../storage/codecs/members.js";
import { LARGEST_DICTIONARY_BYTES, skippableLength } from "../storage/codecs/zstd-frames.js";
import { ObjectWindow } from "../storage/object-window.js";
import { formatOpening } from "./formats.js";
import type { Format } from "./source.js";

const HEAD_BYTES = 64 << 10;
/** A zstd block gives nothing until it is whole. */
const COMPRESSED_HEAD_BYTES = 256 << 10;
const OPENS_AS_MARKUP = /^(\xef\xbb\xbf)?\s*</;

/** Undefined for a page. A stream can still be read from its start afterwards. */
export async function sniffFormat(
  stored: ObjectWindow,
  context: Parameters<Format["opens"]>[1],
): Promise<Format | undefined> {
  // A slow pipe should not wait for more than it takes to tell.
  const first = (await stored.from(0, 1)).toString("latin1", 0, 256);
  if (OPENS_AS_MARKUP.test(first)) return undefined;
  const evident = context.isStream ? formatOpening(first, context) : undefined;
  if (evident && !evident.needsSize) return evident;
  const head = await stored.slice(0, HEAD_BYTES);
  const compression = compressionOf(head);
  if (!compression) return formatOpening(head.toString("latin1"), context);
  const codec = await compression.load?.();
  if (!codec) return undefined;
  const length = COMPRESSED_HEAD_BYTES + Math.min(skippableLength(head) ?? 0, LARGEST_DICTIONARY_BYTES);
  let text = "";
  for await (const { bytes } of decodeMembers(ObjectWindow.of(await stored.slice(0, length)), codec)) {
    text += bytes.toString("latin1", 0, HEAD_BYTES - text.length);
    if (text.length === HEAD_BYTES) break;
  }
  const format = formatOpening(text, context);
  return format?.needsSize ? undefined : format;
}
