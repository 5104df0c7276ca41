/** One page from a file or a pipe, streamed with no pool and no report. */

import { loadExtractor, type PageFacts } from "../extractor/page-extractor.js";
import type { Settings } from "../options/settings.js";
import { refusingArchive } from "../sources/misnamed.js";
import { type Chunks, isNamedXhtml, pageChunks } from "../sources/page-file.js";
import { timedOut } from "./faults.js";

/** Takes bytes that are valid until it resolves. */
export type WriteText = (bytes: Uint8Array) => Promise<void>;

/** Writes the page's text, or with `--format jsonl` its record. Nothing is written for a binary file. */
export async function extractPage(
  name: string,
  stored: Chunks,
  settings: Settings,
  write: WriteText,
): Promise<PageFacts> {
  const { page, format, timeout } = settings;
  const extractor = await loadExtractor(page);
  const document = { key: "", url: page.url, xhtml: isNamedXhtml(name) };
  const pieces: Buffer[] = [];
  const send: WriteText = format === "txt" ? write : async (text) => void pieces.push(Buffer.from(text));
  // Only our own time counts: a pipe may be slow at either end.
  let busyMilliseconds = 0;
  extractor.begin(document);
  for await (const chunk of refusingArchive(pageChunks(stored, settings.maxBytes), settings.htmlField)) {
    if (timeout > 0 && busyMilliseconds > timeout * 1000) throw timedOut(timeout);
    const start = performance.now();
    const text = extractor.write(chunk);
    busyMilliseconds += performance.now() - start;
    if (text.length > 0) await send(text);
  }
  const rest = extractor.end();
  const facts = extractor.facts();
  await send(format === "txt" ? extractor.withFinalNewline(rest) : rest);
  if (format === "txt" || facts.binary !== undefined) return facts;

  const [{ loadEncoder }, { labelsOf }] = await Promise.all([
    import("../sinks/encoders.js"),
    import("./document-writer.js"),
  ]);
  const blocks: Buffer[] = [];
  const encoder = (await loadEncoder(format, settings.compress))((bytes) => blocks.push(Buffer.from(bytes)));
  encoder.add({ ...labelsOf(name, document, facts), text: Buffer.concat(pieces) });
  encoder.end();
  for (const block of blocks) await write(block);
  return facts;
}
