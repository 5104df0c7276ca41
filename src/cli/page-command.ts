/** The command for one page, from a file or standard input to standard output. */

import { fstatSync } from "node:fs";
import { OptionError } from "../html/option-error.js";
import type { Settings } from "../options/settings.js";
import { doubtsAbout } from "../run/faults.js";
import { extractPage } from "../run/single-page.js";
import { OutputError } from "../sinks/sink.js";
import { chunksOf, fileChunks } from "../sources/page-file.js";
import { causeOf } from "../sources/system-errors.js";
import { complain, Status, standardOutput } from "./terminal.js";

function write(bytes: Uint8Array): Promise<void> {
  return new Promise((resolve, reject) => {
    standardOutput().write(bytes, (error) => (error ? reject(new OutputError("the output", error)) : resolve()));
  });
}

/** With no `path`, reads standard input. */
export async function pageCommand(path: string | undefined, settings: Settings): Promise<number> {
  const name = path ?? "standard input";
  try {
    const piped = (): Iterable<Buffer> | NodeJS.ReadStream =>
      fstatSync(0).isFile() ? fileChunks(0, null) : process.stdin;
    const facts = await extractPage(path ?? "-", path === undefined ? piped() : chunksOf(path), settings, write);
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
