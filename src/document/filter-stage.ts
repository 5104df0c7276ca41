/** The stage of `--min-chars`, `--language` and `--quality`, which run in that order. */

import { OptionError } from "../extractor/option-error.js";
import type { DocumentOptions } from "../options/options.js";
import { detectLanguage } from "./language/detect-language.js";
import { LANGUAGES } from "./language/languages.js";
import { brokenRule } from "./quality/broken-rule.js";
import { RULES } from "./quality/rules.js";
import type { Stage } from "./stage.js";

function hasCharacters(text: Buffer, wanted: number): boolean {
  let count = 0;
  for (let at = 0; at < text.length && count < wanted; at++) if ((text[at] & 0xc0) !== 0x80) count++;
  return count === wanted;
}

/** Throws an `OptionError` for a language that would never be detected. */
export function filterStage({ minChars = 0, language, quality, metadata }: DocumentOptions): Stage {
  const languages = language === undefined ? undefined : [language].flat();
  const unknown = languages?.find((code) => !LANGUAGES.includes(code));
  if (unknown !== undefined) {
    throw new OptionError(`The language "${unknown}" cannot be detected. These can: ${LANGUAGES.join(" ")}.`);
  }
  const rules = RULES.filter(({ group }) => quality?.includes(group));
  return {
    run(document, { plainText }) {
      const detect = (): string | undefined =>
        metadata ? document.language : detectLanguage(plainText, document.lang)?.language;
      if (!hasCharacters(plainText, minChars)) return "min-chars";
      const detected = languages && detect();
      if (languages?.includes(detected ?? "") === false) return "language";
      return rules.length === 0 ? undefined : brokenRule(plainText, rules, () => (detected ?? detect()) === "en")?.name;
    },
  };
}
