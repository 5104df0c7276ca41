/** The command. It loads only what the job at hand needs, so that one page costs little more than starting Node. */

import { fstatSync, statSync } from "node:fs";
import { OptionError } from "../extractor/option-error.js";
import { flagName } from "../options/flags.js";
import type { Settings } from "../options/settings.js";
import { archiveFormat } from "../sources/formats.js";
import { causeOf } from "../storage/system-errors.js";
import { readCommand } from "./arguments.js";
import { complain, isClosedPipe, Status, standardError, standardOutput } from "./terminal.js";

const STANDARD_INPUT = "-";

async function showHelp(stream: NodeJS.WriteStream): Promise<void> {
  stream.write(`${await (await import("./help.js")).helpText(stream.columns || 110)}\n`);
}

/** The one page that goes to standard output by itself, if the job is of that kind. */
function lonePage({ inputs, filesFrom, out, format, report }: Settings): string | undefined {
  const [input = STANDARD_INPUT] = inputs;
  if (inputs.length > 1 || filesFrom !== undefined || out !== undefined) return undefined;
  if (input === STANDARD_INPUT) return input;
  try {
    const stats = statSync(input);
    const hasRun = format !== "txt" && (stats.isFile() || report !== undefined);
    return stats.isDirectory() || archiveFormat(input) || hasRun ? undefined : input;
  } catch {
    return undefined;
  }
}

async function extract(settings: Settings): Promise<number> {
  const page = lonePage(settings);
  if (page !== undefined) {
    const unused = (["report", "shard"] as const).find((option) => settings[option] !== undefined);
    if (unused)
      throw new OptionError(`${flagName(unused)} is for a run with --out, not for one page to standard output.`);
    return (await import("./page-command.js")).pageCommand(page === STANDARD_INPUT ? undefined : page, settings);
  }
  requireFiles(settings);
  if (settings.out === undefined && settings.format === "txt") {
    // An input that is not there is the more useful thing to hear about.
    await (await import("../sources/listing/inputs.js")).resolveInputs({ inputs: settings.inputs });
    throw new OptionError("More than one page needs --out DIR, or --format jsonl to write to standard output.");
  }
  return (await import("./corpus-command.js")).corpusCommand(settings);
}

function requireFiles({ inputs, filesFrom }: Settings): void {
  if (inputs.includes(STANDARD_INPUT))
    throw new OptionError("Standard input goes to standard output, with no other input.");
  if (inputs.length === 0 && filesFrom === undefined)
    throw new OptionError("Give a folder, a file or a glob to read. Standard input goes only to standard output.");
}

async function main(words: string[]): Promise<number> {
  if (words.length === 0 && fstatSync(0).isCharacterDevice() && process.stdin.isTTY) {
    await showHelp(standardError());
    return Status.CannotRun;
  }
  const command = readCommand(words);
  switch (command.action) {
    case "help":
      await showHelp(standardOutput());
      return Status.Success;
    case "version":
      standardOutput().write(`${(await import("../run/version.js")).VERSION}\n`);
      return Status.Success;
    case "benchmark":
      requireFiles(command.settings);
      return (await import("./corpus-command.js")).benchmarkCommand(command.settings, command.counts);
    case "extract":
      return extract(command.settings);
  }
}

function statusAfter(error: unknown): number {
  if (isClosedPipe(error)) return Status.Success;
  complain(causeOf(error));
  return Status.CannotRun;
}

// Calling `process.exit` would cut output that a pipe has not taken yet.
main(process.argv.slice(2))
  .catch(statusAfter)
  .then((status) => {
    process.exitCode = status;
  });
