/** The English words that spaCy's tokenizer cuts by a list and not by its rules: contractions and abbreviations. */

const list = (words: string): string[] => words.split(/\s+/);
const joined = (stems: string, endings: string): string[] =>
  list(stems).flatMap((stem) => list(endings).map((ending) => `${stem}|${ending}`));

/** These are also written with a capital, and without their apostrophes. A bar stands between tokens. */
const contractions = (): string[] => [
  ...joined("i", "'m 'll 'd 've 'd|'ve"),
  ...joined("you we they these those", "'re 'll 'd 've 'd|'ve"),
  ...joined("he she it that this", "'s 'll 'd 'd|'ve"),
  ...joined("who what when where why how there", "'s 're 'll 'd 've"),
  ...joined("ai are is was were ca wo sha do does did had has have may need ought dare", "n't"),
  ...joined("could might must should would", "n't 've n't|'ve"),
  ...list("let|'s y'|all c'm|on can|not gon|na got|ta ma'am o'clock doin' goin' havin' lovin' nothin' somethin' ol'"),
];
/** Words in their own right, though they look like contractions without the apostrophe. */
const PLAIN_WORDS = "ill its hell shell shed were well whore lets cmon";

const ABBREVIATIONS = `Adm. Bros. Co. co. Corp. Dr. Gen. Gov. Inc. Jr. Ltd. Md. Messrs. Mr. Mrs. Ms. Mt. Ph.D. Prof.
  Rep. Rev. Sen. St. a.m. p.m. e.g. E.g. E.G. i.e. I.e. I.E. vs. v.s. and/or w/o C++
  Jan. Feb. Mar. Apr. Jun. Jul. Aug. Sep. Sept. Oct. Nov. Dec.
  Ak. Ala. Ariz. Ark. Calif. Colo. Conn. D.C. Del. Fla. Ga. Ia. Id. Ill. Ind. Kan. Kans. Ky. La. Mass. Mich. Minn. Miss.
  Mo. Mont. N.C. N.D. N.H. N.J. N.M. N.Y. Neb. Nebr. Nev. Okla. Ore. Pa. S.C. Tenn. Va. Wash. Wis.`;
const CLIPPED = "'s 'S 'd 'll 're 'em 'cause 'Cause 'bout '' ‘s";
const EMOTICONS = `:) :-) :)) :))) :( :-( :(( ;) ;-) :D :-D ;D :P :-P :p :-p :o :O :/ :-/ :| :* :] :} :> :0 :1 :3 :x :X
  (: ): (; =) =( =D =/ 8) 8-) <3 :'( :') ^_^ -_- o_O O_o >.<`;

/** A line for each: the lengths of its tokens, each as the character so many after "0", then a space and the word. */
export function specialCases(): string {
  const plainWords = new Set(list(PLAIN_WORDS));
  const cased = contractions().flatMap((form) => [form, form[0].toUpperCase() + form.slice(1)]);
  const bare = cased
    .map((form) => form.replaceAll("'", ""))
    .filter((form) => !plainWords.has(form.replaceAll("|", "").toLowerCase()));
  const hours = joined("1 2 3 4 5 6 7 8 9 10 11 12", "am pm a.m. p.m.");
  const initials = [..."abcdefghijklmnopqrstuvwxyzäöü"].map((letter) => `${letter}.`);
  const forms = [...cased, ...bare, ...hours, ...initials, ...list(`${ABBREVIATIONS} ${CLIPPED} ${EMOTICONS}`)];
  const lines = forms.map((form) => {
    const tokens = form.split(/\|(?=.)/);
    return `${String.fromCharCode(...tokens.map(({ length }) => 0x30 + length))} ${tokens.join("")}\n`;
  });
  return lines.map((line) => (line.includes("'") ? line + line.replaceAll("'", "’") : line)).join("");
}
