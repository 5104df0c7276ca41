/** Reads the command line. The yargs parser splits it, and the list of flags says what each may hold. */

import parse from "yargs-parser";
import { OptionError } from "../extractor/option-error.js";
import { COMMAND_FLAGS, CORPUS_FLAGS, type Flag, flagName, WORKER_COUNT } from "../options/flags.js";
import { readSettings, readValue, type Settings, suggestion } from "../options/settings.js";
import { listOf, SWITCH } from "../options/values.js";

const FLAGS: Record<string, Flag> = { ...CORPUS_FLAGS, ...COMMAND_FLAGS };
const SHORT_FLAGS: Record<string, string> = { h: "help", o: "out", q: "quiet", v: "version", w: "workers" };
/** The others take their last value when they are given twice. */
const REPEATABLE = ["include", "exclude", "select", "drop", "language", "quality"];

export type Command =
  | { action: "help" | "version" }
  | { action: "extract"; settings: Settings }
  | { action: "preview"; settings: Settings; path: string }
  | { action: "benchmark"; settings: Settings; counts: number[] };

/** The flags in camel case with their values as text, and the inputs. */
function split(words: string[]): { inputs: string[]; flags: Record<string, unknown> } {
  const options = new Map(Object.keys(FLAGS).map((option) => [flagName(option).slice(2), option]));
  for (const [letter, option] of Object.entries(SHORT_FLAGS)) options.set(letter, option);
  const isSwitch = (name: string): boolean => FLAGS[options.get(name) as string].kind === SWITCH;
  const valued = [...options.keys()].filter((name) => !isSwitch(name));
  for (const word of words) {
    // The parser would take any other value for false.
    const name = /^--([a-z-]+)=(?!(?:true|false)$)/.exec(word)?.[1] ?? "";
    if (options.has(name) && isSwitch(name)) throw new OptionError(`--${name} takes no value.`);
  }
  const { _: inputs, ...given } = parse(words, {
    boolean: [...options.keys()].filter(isSwitch),
    string: valued,
    // Without this, a lone `-` is not taken as a value.
    narg: words.includes("-") ? { "files-from": 1 } : {},
    configuration: {
      "boolean-negation": false,
      "camel-case-expansion": false,
      "dot-notation": false,
      "parse-numbers": false,
      "parse-positional-numbers": false,
    },
  });
  const flags: Record<string, unknown> = {};
  for (const [name, value] of Object.entries(given)) {
    const option = options.get(name);
    if (option === undefined) {
      const hint = suggestion(name, Object.keys(FLAGS), flagName) || " See --help.";
      throw new OptionError(`Unknown option ${name.length > 1 ? "--" : "-"}${name}.${hint}`);
    }
    flags[option] = Array.isArray(value) && !REPEATABLE.includes(option) ? value.at(-1) : value;
  }
  return { inputs: inputs.map(String), flags };
}

export function readCommand(words: string[]): Command {
  const { inputs, flags } = split(words);
  const { help, version, benchmark, preview, ...options } = flags;
  if (help) return { action: "help" };
  if (version) return { action: "version" };
  if (preview !== undefined) {
    if (benchmark) throw new OptionError("Give --preview or --benchmark, not both.");
    const path = readValue(COMMAND_FLAGS.preview.kind, preview, "--preview");
    if (!/\.html?$/i.test(path)) throw new OptionError(`--preview needs a name that ends in .html, not ${path}.`);
    // The options of the output are checked but not used, so that the flag can be added to the command as it stands.
    return { action: "preview", settings: readSettings({ inputs, ...options }, flagName), path };
  }
  if (!benchmark) return { action: "extract", settings: readSettings({ inputs, ...options }, flagName) };

  const { workers, out: _out, format, compress, resume, prune, ...others } = options;
  const unused = Object.entries({ format, compress, resume, prune }).find(([, value]) => value !== undefined);
  if (unused) throw new OptionError(`--benchmark writes no text, so it takes no ${flagName(unused[0])}.`);
  const settings = readSettings({ inputs, ...others }, flagName);
  const doublings = Array.from({ length: Math.ceil(Math.log2(settings.workers)) }, (_, power) => 2 ** power);
  const counts =
    typeof workers === "string"
      ? readValue(listOf(WORKER_COUNT), workers.split(/\s*,\s*/), "--workers")
      : [...doublings, settings.workers];
  return { action: "benchmark", settings, counts };
}
