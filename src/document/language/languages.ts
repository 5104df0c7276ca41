/** The languages that can be named, and what is known of how the detectors treat each. */

function rows(table: string): string[][] {
  return table.split(/[,\n]/).map((row) => row.trim().split(" "));
}

/** eld's languages, with its usual score for ordinary prose in each. Text in a language that it lacks scores lower. */
export const USUAL_SCORES: ReadonlyMap<string, number> = new Map(
  rows(`am 83, ar 84, az 80, be 84, bg 83, bn 86, ca 76, cs 76, da 77, de 78, el 77, en 78, es 77, et 77, eu 75
    fa 83, fi 77, fr 78, gu 86, he 72, hi 87, hr 77, hu 75, hy 80, is 78, it 78, ja 78, ka 88, kn 86, ko 66
    ku 83, lo 85, lt 77, lv 78, ml 86, mr 88, ms 77, nl 77, no 75, or 86, pa 86, pl 76, pt 78, ro 77, ru 83
    sk 76, sl 77, sq 78, sr 83, sv 76, ta 87, te 85, th 84, tl 77, tr 78, uk 83, ur 82, vi 82, yo 75, zh 68`).map(
    ([language, score]) => [language, Number(score) / 100],
  ),
);

function lists(table: Record<string, string>): ReadonlyMap<string, readonly string[]> {
  return new Map(Object.entries(table).map(([language, list]) => [language, list.split(" ")]));
}

const CYRILLIC = "mk kk ky tg tt uz mn koi kbd tuk azj";

/**
 * For an answer of eld's, the other languages that it gives that answer for. franc tells them apart. Those with three
 * letters are only ruled out, and never named.
 */
export const RELATIVES = lists({
  am: "ti",
  ar: "ug",
  be: CYRILLIC,
  bg: CYRILLIC,
  es: "gl",
  fa: "ps ug",
  hi: "mr ne mai",
  mr: "hi ne mai",
  ms: "id su jv min",
  nl: "af",
  pt: "gl",
  ru: CYRILLIC,
  sr: CYRILLIC,
  tl: "ceb hil war pam bcl",
  uk: CYRILLIC,
});

/** Answers that get their usual score from a relative too, so that a good score proves nothing. */
export const NEVER_SURE: ReadonlySet<string> = new Set(["am", "bg", "hi", "mr", "ms", "sr", "tl"]);

/** Answers that eld also gives, with a slightly lower score, for neighbours that neither detector knows. */
export const CLOSELY_NEIGHBOURED: ReadonlySet<string> = new Set(["ca", "es", "it", "pt", "tr"]);

/** Neither detector tells these apart, so a page that declares one of them is believed. */
export const TWINS = lists({ bn: "bn as", hr: "hr bs sr", id: "id ms", ms: "id ms" });

/** Failing that, everyday words and letters that only one of the twins has. */
export const SPELLINGS: ReadonlyMap<string, RegExp> = new Map(
  Object.entries({
    as: /[ৰৱ]/g,
    bn: /র/g,
    id: /\b(?:karena|bahwa|bisa|yaitu|saja|kantor|uang|mau|coba|berkas|informasi|pemerintah|saat|\w{3,}itas)\b|beda|pikir|paham|butuh/gi,
    ms: /\b(?:kerana|bahawa|iaitu|sahaja|wang|mahu|cuba|fail|maklumat|semasa|selepas|ramai|sila|\w{3,}iti)\b|beza|fikir|faham|pelbagai/gi,
  }),
);

/** The ISO 639-3 codes by which franc knows them. */
export const FRANC_CODES: ReadonlyMap<string, string> = new Map(
  rows(`af afr, am amh, ar arb, be bel, bg bul, es spa, fa pes, gl glg, hi hin, id ind, jv jav, kk kaz, ky kir
    mk mkd, mn khk, mr mar, ms zlm, ne npi, nl nld, ps pbu, pt por, ru rus, sr srp, su sun, tg tgk, ti tir
    tl tgl, tt tat, ug uig, uk ukr, uz uzn`) as [string, string][],
);

/** The ISO 639-1 codes that detection can give. */
export const LANGUAGES: readonly string[] = [
  ...new Set([...USUAL_SCORES.keys(), ...FRANC_CODES.keys(), ...[...TWINS.values()].flat()]),
].sort();
