/** Names the language of a text, or none. eld always names its nearest language, so its answer is checked. */

import { eld, franc } from "./detectors.cjs";
import {
  CLOSELY_NEIGHBOURED,
  FRANC_CODES,
  LANGUAGES,
  NEVER_SURE,
  RELATIVES,
  SPELLINGS,
  TWINS,
  USUAL_SCORES,
} from "./languages.js";
import { plainEnglishScore } from "./plain-english.js";
import { SAMPLE_BYTES, sampleText } from "./sample-text.js";

interface DetectedLanguage {
  /** ISO 639-1. */
  language: string;
  /** From 0 to 1: how well the text fits the language. */
  score: number;
}

const FEWEST_LETTERS = 30;
/** Shares of a language's usual score: what needs no second look, and the least that is named. */
const SURE_FIT = 0.96;
const LEAST_FIT = 0.87;
const LEAST_FIT_AMONG_NEIGHBOURS = 0.93;
const LEAST_FIT_IF_DECLARED = 0.7;
const GLANCE_PIECES = 2;
const FIRST_PHASE = 0.5;
const FURTHER_PHASES = [0, 0.25, 0.75];
const SPELLING_BYTES = 4096;

/** Roughly. An ideograph or a syllable says as much as three letters. */
function countLetters(sample: string): number {
  let count = 0;
  for (let index = 0; index < sample.length; index++) {
    const code = sample.charCodeAt(index);
    if (code >= 0x3040 && code < 0xd800) count += 3;
    else if ((code >= 0xc0 && code < 0x2000) || ((code | 0x20) >= 0x61 && (code | 0x20) <= 0x7a)) count++;
  }
  return count;
}

const rounded = (score: number): number => Math.round(score * 1000) / 1000;

function guess(sample: string): DetectedLanguage | undefined {
  if (countLetters(sample) < FEWEST_LETTERS) return undefined;
  const { language, getScores } = eld().detect(sample);
  return language === "" ? undefined : { language, score: rounded(getScores()[language]) };
}

function fitOf({ language, score }: DetectedLanguage): number {
  return score / (USUAL_SCORES.get(language) ?? 1);
}

function fitsWell(found: DetectedLanguage): boolean {
  return (
    fitOf(found) >= (RELATIVES.has(found.language) || CLOSELY_NEIGHBOURED.has(found.language) ? SURE_FIT : LEAST_FIT)
  );
}

/** The best guess of the language that the guesses favour together. */
function vote(guesses: DetectedLanguage[]): DetectedLanguage | undefined {
  const support = ({ language }: DetectedLanguage): number =>
    guesses.reduce((sum, other) => sum + (other.language === language ? fitOf(other) ** 4 : 0), 0);
  return guesses.toSorted((one, other) => support(other) - support(one) || other.score - one.score)[0];
}

function amongRelatives(language: string, sample: string): string | undefined {
  const candidates = [language, ...(RELATIVES.get(language) ?? [])];
  if (candidates.length === 1) return language;
  const only = candidates.map((candidate) => FRANC_CODES.get(candidate) ?? candidate);
  const best = candidates[only.indexOf(franc().francAll(sample, { only })[0][0])] ?? language;
  return FRANC_CODES.has(best) ? best : undefined;
}

function amongTwins(language: string, text: Buffer, declared: string | undefined): string | undefined {
  const twins = TWINS.get(language);
  if (twins === undefined) return language;
  if (declared !== undefined && twins.includes(declared)) return declared;
  if (!SPELLINGS.has(language)) return language;
  const start = text.toString("utf8", 0, SPELLING_BYTES);
  const [one, other] = twins.map((twin) => start.match(SPELLINGS.get(twin) as RegExp)?.length ?? 0);
  return one === other ? undefined : twins[one > other ? 0 : 1];
}

function askDetectors(text: Buffer, declared: string | undefined): DetectedLanguage | undefined {
  // Most pages declare their language rightly, and a glance confirms it at a third of the cost.
  if (declared && USUAL_SCORES.has(declared) && !NEVER_SURE.has(declared) && !TWINS.has(declared)) {
    const glance = guess(sampleText(text, FIRST_PHASE, GLANCE_PIECES));
    if (glance?.language === declared && fitsWell(glance)) return glance;
  }
  const samples = [sampleText(text, FIRST_PHASE)];
  let found = guess(samples[0]);
  const isSure = found !== undefined && fitsWell(found) && (!declared || declared === found.language);
  if (!isSure && text.length > SAMPLE_BYTES) {
    samples.push(...FURTHER_PHASES.map((phase) => sampleText(text, phase)));
    found = vote([found, ...samples.slice(1).map(guess)].filter((each) => each !== undefined));
  }
  if (found === undefined) return undefined;
  const fit = fitOf(found);
  if (fit < LEAST_FIT_IF_DECLARED) return undefined;
  const isDoubted = fit < SURE_FIT || NEVER_SURE.has(found.language);
  const nearest = isDoubted ? amongRelatives(found.language, samples.join(" ")) : found.language;
  const language = nearest && amongTwins(nearest, text, declared);
  if (language === undefined) return undefined;
  // A page that declares a language which we lack, and fits its nearest only loosely, is likely in what it declares.
  const declaresUnknown = declared && !LANGUAGES.includes(declared);
  const leastFit = declaresUnknown
    ? SURE_FIT
    : CLOSELY_NEIGHBOURED.has(language)
      ? LEAST_FIT_AMONG_NEIGHBOURS
      : LEAST_FIT;
  return language === declared || fit >= leastFit ? { language, score: found.score } : undefined;
}

/** `lang` is what the page declares. It only settles a doubt: many pages declare their template's language. */
export function detectLanguage(text: Buffer, lang?: string): DetectedLanguage | undefined {
  const score = plainEnglishScore(text);
  if (score !== undefined) return { language: "en", score: rounded(score) };
  const declared = lang === undefined ? undefined : /^[a-z]*/.exec(lang.toLowerCase())?.[0].replace(/^n[bn]$/, "no");
  return askDetectors(text, declared);
}
