/** The command for one page, from a file or standard input to standard output. */

import { OptionError } from "../extractor/option-error.js";
import type { Settings } from "../options/settings.js";
import { doubtsAbout } from "../run/faults.js";
import { extractPage } from "../run/single-page.js";
import { OutputError } from "../sinks/sink.js";
import { chunksOf } from "../sources/page-file.js";
import { causeOf } from "../storage/system-errors.js";
import { inputChunks, writeOutput } from "./standard-streams.js";
import { complain, Status } from "./terminal.js";

/** With no `path`, reads standard input. */
export async function pageCommand(path: string | undefined, settings: Settings): Promise<number> {
  const name = path ?? "standard input";
  try {
    const facts = await extractPage(
      path ?? "-",
      path === undefined ? inputChunks() : chunksOf(path),
      settings,
      writeOutput,
    );
    if (facts.binary !== undefined) {
      complain(`${name}: the content is ${facts.binary}, not HTML`);
      return Status.SomeFailed;
    }
    if (!settings.quiet) for (const [, message] of doubtsAbout(facts)) complain(`${name}: ${message}`);
    return Status.Success;
  } catch (error) {
    if (error instanceof OptionError || error instanceof OutputError) throw error;
    complain(`${name}: ${causeOf(error)}`);
    return Status.SomeFailed;
  }
}
