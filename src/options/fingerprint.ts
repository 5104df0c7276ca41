/** Stands for the options that decide what an output holds. */

import { hexHash } from "../storage/string-hash.js";
import { DOCUMENT_FLAGS } from "./flags.js";

const DECIDING = [...Object.keys(DOCUMENT_FLAGS), "htmlField", "compress"].sort();
const DEFAULTS: Record<string, string> = {
  sourceNewlines: "space",
  cellSeparator: "tab",
  invalidReferences: "replace",
  htmlField: "html",
};

/** `options` are flat, as a report has them. One that is off leaves no trace, so a new option changes no fingerprint. */
export function givenOptions(options: Record<string, unknown>): [name: string, value: unknown][] {
  const given = DECIDING.filter((name) => options[name] && options[name] !== DEFAULTS[name]);
  return given.map((name) => [name, options[name]]);
}

export function fingerprintOf(options: Record<string, unknown>): string {
  return hexHash(JSON.stringify(givenOptions(options)));
}

/** What all the parts of a folder must share. The options that only describe an input may differ from source to source. */
export function textFingerprintOf({ url, encoding, htmlField, ...options }: Record<string, unknown>): string {
  return fingerprintOf(options);
}
