/** The command for one page, from a file, a pipe or a URL to standard output, with no pool and no report. */

import type { Document } from "../document/document.js";
import { binaryContent, doubtsAbout, installationFault } from "../document/faults.js";
import { Pipeline } from "../document/pipeline.js";
import { ByteBuffer } from "../extractor/byte-buffer.js";
import { OptionError } from "../extractor/option-error.js";
import type { Settings } from "../options/settings.js";
import { unmatchedDrops } from "../report/statistics.js";
import { appendTextFile } from "../sinks/text-format.js";
import type { OpenSource } from "../sources/source.js";
import { SourceReader } from "../sources/source-reader.js";
import { OutputError } from "../storage/output-error.js";
import { writeStandardOutput } from "../storage/standard-streams.js";
import type { Location } from "../storage/stored-object.js";
import { causeOf, isInstallationFault } from "../storage/system-errors.js";
import { STANDARD_INPUT } from "../storage/urls.js";
import { complain, Status, standardOutput } from "./terminal.js";

const write = (bytes: Uint8Array): Promise<void> => writeStandardOutput(bytes, standardOutput);

/** Resolves to the exit status, or to the open input if its first bytes show that it is an archive. */
export async function pageCommand(location: Location, settings: Settings): Promise<number | OpenSource> {
  const name = location.path === STANDARD_INPUT ? "standard input" : location.path;
  const pipeline = new Pipeline(settings);
  const hooks = { mayBlock: true };
  let source: OpenSource | undefined;
  try {
    source = await new SourceReader(settings, hooks).open(location);
    hooks.mayBlock = !source.isArchive;
    if (source.isArchive) return source;
    for await (const entry of source.entries()) {
      if (entry.kind !== "document") throw new Error(entry.message ?? entry.reason);
      const onText = settings.format === "txt" ? write : undefined;
      const { document, facts, bytesOut, filteredBy } = await pipeline.run(location.path, entry, entry.html, {
        onText,
      });
      if (facts.binary !== undefined) throw new Error(binaryContent(facts.binary));
      if (filteredBy === undefined) await write(await bytesOf(document, bytesOut > document.text.length, settings));
      const remarks =
        filteredBy === undefined ? doubtsAbout(facts).map(([, message]) => message) : [`filtered: ${filteredBy}`];
      const { selectors = [], matches = [] } = facts.drops ?? {};
      const unmatched = unmatchedDrops(Object.fromEntries(selectors.map((selector, at) => [selector, matches[at]])));
      if (unmatched !== undefined) remarks.push(unmatched);
      if (!settings.quiet) for (const remark of remarks) complain(`${name}: ${remark}`);
    }
    return Status.Success;
  } catch (error) {
    if (error instanceof OptionError || error instanceof OutputError) throw error;
    if (isInstallationFault(error)) throw new Error(installationFault(error as Error));
    complain(`${name}: ${causeOf(error)}`);
    return Status.SomeFailed;
  } finally {
    if (!source?.isArchive) source?.close();
  }
}

async function bytesOf(document: Document, hasStreamed: boolean, settings: Settings): Promise<Buffer> {
  const output = new ByteBuffer();
  if (settings.format === "txt") {
    appendTextFile(output, document, hasStreamed);
  } else {
    const codec = await (await import("../sinks/formats.js")).loadCodec(settings);
    const writer = codec.createWriter((bytes) => output.appendBytes(bytes));
    writer.add(codec.encode(document));
    writer.end();
  }
  return output.content();
}
