/** The command. It loads only what the job at hand needs, so that one page costs little more than starting Node. */

import { OptionError } from "../extractor/option-error.js";
import { flagName } from "../options/flags.js";
import type { Settings } from "../options/settings.js";
import { mayBeArchive } from "../sources/formats.js";
import type { OpenSource } from "../sources/source.js";
import { statusOf } from "../storage/local-file.js";
import { isInputDevice } from "../storage/standard-streams.js";
import type { Location } from "../storage/stored-object.js";
import { causeOf } from "../storage/system-errors.js";
import { isRemote, STANDARD_INPUT } from "../storage/urls.js";
import { readCommand } from "./arguments.js";
import { complain, isClosedPipe, Status, standardError, standardOutput } from "./terminal.js";

const NO_INPUT = "Give a folder, a file or a glob to read, or - for standard input.";

async function showHelp(stream: NodeJS.WriteStream): Promise<void> {
  stream.write(`${await (await import("./help.js")).helpText(stream.columns || 110)}\n`);
}

/** The one input whose page goes to standard output by itself, if the job looks to be of that kind. */
async function lonePage({ inputs, filesFrom, out, format, report, shard }: Settings): Promise<Location | undefined> {
  const [path = STANDARD_INPUT] = inputs;
  if (inputs.length > 1 || filesFrom !== undefined || out !== undefined) return undefined;
  const hasRun = (isStream: boolean): boolean => format !== "txt" && (!isStream || (report ?? shard) !== undefined);
  if (mayBeArchive({ path })) return undefined;
  if (isRemote(path)) {
    const { urls } = await (await import("../sources/listing/inputs.js")).resolveInputs({ inputs });
    return hasRun(false) ? undefined : urls[0];
  }
  const stats = path === STANDARD_INPUT ? undefined : statusOf(path);
  if (path !== STANDARD_INPUT && (stats === undefined || stats.isDirectory())) return undefined;
  const isStream = !stats?.isFile();
  return hasRun(isStream) ? undefined : { path, isStream, isNamed: true };
}

async function extract(given: Settings): Promise<number> {
  const hasInput = given.inputs.length > 0 || given.filesFrom !== undefined;
  const settings = hasInput ? given : { ...given, inputs: [STANDARD_INPUT] };
  const page = await lonePage(settings);
  let opened: OpenSource | undefined;
  if (page !== undefined) {
    const unused = (["report", "shard"] as const).find((option) => settings[option] !== undefined);
    if (unused)
      throw new OptionError(`${flagName(unused)} is for a run with --out, not for one page to standard output.`);
    const ending = await (await import("./page-command.js")).pageCommand(page, settings);
    if (typeof ending === "number") return ending;
    opened = ending;
  } else if (!hasInput) {
    opened = await archiveOnStandardInput(settings);
  }
  if (settings.out === undefined && settings.format === "txt") {
    opened?.close();
    // An input that is not there is the more useful thing to hear about.
    await (await import("../sources/listing/inputs.js")).resolveInputs({ inputs: settings.inputs });
    throw new OptionError("More than one page needs --out DIR, or --format jsonl to write to standard output.");
  }
  return (await import("./corpus-command.js")).corpusCommand(settings, opened);
}

/** A run with no input is more often a script's empty variable than a pipe, so only an archive is taken unasked. */
async function archiveOnStandardInput(settings: Settings): Promise<OpenSource> {
  const { SourceReader } = await import("../sources/source-reader.js");
  const source = isInputDevice()
    ? undefined
    : await new SourceReader(settings).open({ path: STANDARD_INPUT, isStream: true });
  if (source?.isArchive) return source;
  source?.close();
  throw new OptionError(NO_INPUT);
}

function withInput(settings: Settings): Settings {
  if (settings.inputs.length === 0 && settings.filesFrom === undefined) throw new OptionError(NO_INPUT);
  return settings;
}

async function main(words: string[]): Promise<number> {
  if (words.length === 0 && isInputDevice() && process.stdin.isTTY) {
    await showHelp(standardError());
    return Status.CannotRun;
  }
  const command = readCommand(words);
  switch (command.action) {
    case "help":
      await showHelp(standardOutput());
      return Status.Success;
    case "version":
      standardOutput().write(`${(await import("../options/version.cjs")).VERSION}\n`);
      return Status.Success;
    case "benchmark":
      return (await import("./benchmark-command.js")).benchmarkCommand(withInput(command.settings), command.counts);
    case "preview":
      return (await import("./preview-command.js")).previewCommand(withInput(command.settings), command.path);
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
