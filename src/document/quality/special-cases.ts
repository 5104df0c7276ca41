/** The English words that spaCy's tokenizer cuts by a list and not by its rules: contractions and abbreviations. */

import { hashOf } from "../hashing.js";

const list = (words: string): string[] => words.split(/\s+/);
const joined = (stems: string, endings: string): string[] =>
  list(stems).flatMap((stem) => list(endings).map((ending) => `${stem}|${ending}`));

/** These are also written with a capital, and without their apostrophes. A bar stands between tokens. */
const CONTRACTIONS = [
  ...joined("i", "'m 'll 'd 've 'd|'ve"),
  ...joined("you we they these those", "'re 'll 'd 've 'd|'ve"),
  ...joined("he she it that this", "'s 'll 'd 'd|'ve"),
  ...joined("who what when where why how there", "'s 're 'll 'd 've"),
  ...joined("ai are is was were ca wo sha do does did had has have may need ought dare", "n't"),
  ...joined("could might must should would", "n't 've n't|'ve"),
  ...list("let|'s y'|all c'm|on can|not gon|na got|ta ma'am o'clock doin' goin' havin' lovin' nothin' somethin' ol'"),
];
/** Words in their own right, though they look like contractions without the apostrophe. */
const PLAIN_WORDS = new Set(list("ill its hell shell shed were well whore lets cmon"));

const ABBREVIATIONS =
  list(`Adm. Bros. Co. co. Corp. Dr. Gen. Gov. Inc. Jr. Ltd. Md. Messrs. Mr. Mrs. Ms. Mt. Ph.D. Prof.
  Rep. Rev. Sen. St. a.m. p.m. e.g. E.g. E.G. i.e. I.e. I.E. vs. v.s. and/or w/o C++
  Jan. Feb. Mar. Apr. Jun. Jul. Aug. Sep. Sept. Oct. Nov. Dec.
  Ak. Ala. Ariz. Ark. Calif. Colo. Conn. D.C. Del. Fla. Ga. Ia. Id. Ill. Ind. Kan. Kans. Ky. La. Mass. Mich. Minn. Miss.
  Mo. Mont. N.C. N.D. N.H. N.J. N.M. N.Y. Neb. Nebr. Nev. Okla. Ore. Pa. S.C. Tenn. Va. Wash. Wis.`);
const CLIPPED = list("'s 'S 'd 'll 're 'em 'cause 'Cause 'bout '' ‘s");
const EMOTICONS =
  list(`:) :-) :)) :))) :( :-( :(( ;) ;-) :D :-D ;D :P :-P :p :-p :o :O :/ :-/ :| :* :] :} :> :0 :1 :3 :x :X
  (: ): (; =) =( =D =/ 8) 8-) <3 :'( :') ^_^ -_- o_O O_o >.<`);
const HOURS = joined("1 2 3 4 5 6 7 8 9 10 11 12", "am pm a.m. p.m.");
const INITIALS = [..."abcdefghijklmnopqrstuvwxyzäöü"].map((letter) => `${letter}.`);

export const LONGEST_SPECIAL_CASE = "shouldn't've".length;

const FILTER_SHIFT = 16;
/** Spares nearly every word the look-up in the map. */
const filter = new Uint8Array(2 ** (32 - FILTER_SHIFT));
const lengthsByHash = new Map<number, number[]>();

const cased = CONTRACTIONS.flatMap((form) => [form, form[0].toUpperCase() + form.slice(1)]);
const bare = cased
  .map((form) => form.replaceAll("'", ""))
  .filter((form) => !PLAIN_WORDS.has(form.replaceAll("|", "").toLowerCase()));
for (const form of [...cased, ...bare, ...ABBREVIATIONS, ...CLIPPED, ...HOURS, ...INITIALS, ...EMOTICONS]) {
  const tokens = form.split(/\|(?=.)/);
  const lengths = tokens.map((token) => token.length);
  for (const apostrophe of "'’") {
    const hash = hashOf(tokens.join("").replaceAll("'", apostrophe));
    filter[hash >>> FILTER_SHIFT] = 1;
    lengthsByHash.set(hash, lengths);
  }
}

export function mayBeSpecialCase(hash: number): boolean {
  return filter[hash >>> FILTER_SHIFT] !== 0;
}

/** The lengths of the tokens of the special case that has this hash. */
export function specialCase(hash: number): number[] | undefined {
  return mayBeSpecialCase(hash) ? lengthsByHash.get(hash) : undefined;
}
