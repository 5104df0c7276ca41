/** Validates options, for the command and the library alike, and fills in the defaults. */

import { availableParallelism } from "node:os";
import { inspect } from "node:util";
import { OptionError } from "../extractor/option-error.js";
import { isUrl } from "../storage/urls.js";
import { CORPUS_FLAGS, DOCUMENT_FLAGS, type Flag, PAGE_FLAGS, type Values } from "./flags.js";
import type { DocumentOptions, PageOptions } from "./options.js";
import { listOf, text, type ValueKind } from "./values.js";

/** Spells an option as the person who gave it did: as a flag, or as a property. */
export type Spelling = (option: string) => string;

export const DEFAULT_TIMEOUT = 60;

const AS_PROPERTY: Spelling = (option) => option;

type Given = Omit<Values<typeof CORPUS_FLAGS>, keyof DocumentOptions>;
type Defaulted = "htmlField" | "format" | "workers" | "timeout" | "maxBytes";

/** The options of a run, valid and complete. Plain data, so that workers can be sent it. */
export interface Settings extends Omit<Given, Defaulted>, Required<Pick<Given, Defaulted>> {
  inputs: string[];
  page: DocumentOptions;
}

export function readValue<Value>(kind: ValueKind<Value>, value: unknown, name: string): Value {
  const read = kind.read(value);
  if (read !== undefined) return read;
  if ([value].flat().includes("")) throw new OptionError(`${name} needs a value: ${kind.expected}.`);
  throw new OptionError(`${name} must be ${kind.expected}, not ${inspect(value, { breakLength: Infinity })}.`);
}

/** A hint at the known name that shares the most pairs of letters with a mistyped one. */
export function suggestion(typed: string, known: string[], spell: Spelling): string {
  const pairsOf = (name: string): string[] => {
    const letters = `^${name.toLowerCase().replace(/[-_]/g, "")}$`;
    return Array.from({ length: letters.length - 1 }, (_, index) => letters.slice(index, index + 2));
  };
  const pairs = pairsOf(typed);
  const likeness = (name: string): number =>
    (2 * pairsOf(name).filter((pair) => pairs.includes(pair)).length) / (pairs.length + name.length + 1);
  const [best] = known.toSorted((one, other) => likeness(other) - likeness(one));
  return likeness(best) >= 0.5 ? ` Did you mean ${spell(best)}?` : "";
}

function readAll<Flags extends Record<string, Flag>>(flags: Flags, options: object, spell: Spelling): Values<Flags> {
  if (typeof options !== "object" || options === null) throw new OptionError("The options must be an object.");
  const values: Record<string, unknown> = {};
  for (const [name, value] of Object.entries(options)) {
    if (!Object.hasOwn(flags, name)) {
      throw new OptionError(`Unknown option ${spell(name)}.${suggestion(name, Object.keys(flags), spell)}`);
    }
    if (value !== undefined) values[name] = readValue(flags[name].kind, value, spell(name));
  }
  return values as Values<Flags>;
}

/** Selectors and the encoding are checked by the extractor, when one is made. */
export function readPageOptions(options: object, spell: Spelling = AS_PROPERTY): PageOptions {
  return consistent(readAll(PAGE_FLAGS, options, spell), spell);
}

export function readDocumentOptions(options: object, spell: Spelling = AS_PROPERTY): DocumentOptions {
  return consistent(readAll(DOCUMENT_FLAGS, options, spell), spell);
}

function consistent<Options extends PageOptions>(page: Options, spell: Spelling): Options {
  if (page.links && !page.markdown) throw new OptionError(`${spell("links")} needs ${spell("markdown")}.`);
  return page;
}

export function readSettings(options: object, spell: Spelling = AS_PROPERTY): Settings {
  const { inputs = [], ...flags } = options as Record<string, unknown>;
  const entries = Object.entries(readAll(CORPUS_FLAGS, flags, spell));
  const settings: Settings = {
    inputs: readValue(listOf(text("a folder, a file or a glob")), inputs, "An input"),
    htmlField: "html",
    format: "txt",
    workers: availableParallelism(),
    timeout: DEFAULT_TIMEOUT,
    maxBytes: 256 * 2 ** 20,
    ...Object.fromEntries(entries.filter(([name]) => !(name in DOCUMENT_FLAGS))),
    page: readDocumentOptions(Object.fromEntries(entries.filter(([name]) => name in DOCUMENT_FLAGS)), spell),
  };
  if (settings.compress && settings.format === "txt") {
    throw new OptionError(`${spell("compress")} needs ${spell("format")} jsonl or parquet.`);
  }
  if (settings.out === "-") throw new OptionError(`For standard output, leave out ${spell("out")}.`);
  const remote = (["out", "report"] as const).find((name) => isUrl(settings[name] ?? ""));
  if (remote) throw new OptionError(`${spell(remote)} cannot be a URL. Write to a local path, then upload it.`);
  if (settings.out === undefined) {
    if (settings.format === "parquet") throw new OptionError(`${spell("format")} parquet needs ${spell("out")}.`);
    const needy = (["resume", "prune", "overwrite"] as const).find((name) => settings[name]);
    if (needy) throw new OptionError(`${spell(needy)} needs ${spell("out")}.`);
  }
  return settings;
}
