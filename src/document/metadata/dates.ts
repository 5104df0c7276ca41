/** Finds a date in text as people and programs write them, and gives it as ISO 8601. An ambiguous one is not given. */

import { calendarOf, commonMonths, foldName } from "./calendar.js";

interface FoundDate {
  /** `YYYY-MM-DD`, or undefined if it can be read in two ways. */
  date: string | undefined;
  index: number;
  end: number;
}

const EARLIEST_YEAR = 1900;
const LATEST_YEAR = 2099;
const BUDDHIST_ERA = 543;
const WORD = String.raw`[\p{L}\p{M}][\p{L}\p{M}.]{1,14}`;
const ORDINAL = "(?:st|nd|rd|th|er|º|°|\\.)?";
const YEAR = String.raw`(?:19|2[05])\d\d`;
/** One alternative for each order of the parts. Each starts at a digit, which makes the search quick. */
const DATE = new RegExp(
  String.raw`(?<![\d.])(?:(${YEAR}) ?[-/.年년] ?(\d\d?) ?[-/.月월] ?(\d\d?)` +
    String.raw`|(\d\d?)([-/.]) ?(\d\d?)\5 ?(${YEAR}|\d\d(?![.:]\d))` +
    String.raw`|(\d\d?)${ORDINAL}(?: ?, ?| )(${YEAR})` +
    `|(\\d\\d?)${ORDINAL}[ -]?(?:de |of |d[’'])?(${WORD}(?: ال\\p{L}+)?)[,،]?[ -](?:del? |พ.ศ. )?(${YEAR})` +
    String.raw`|(${YEAR})\.? (?:m\. )?(${WORD}) (\d\d?)` +
    String.raw`|(\d\d?) tháng (\d\d?),? (?:năm )?(${YEAR}))(?!\d)`,
  "giu",
);
const LAST_WORD = new RegExp(`(${WORD}),? ?$`, "u");
/** Arabic, Persian, Devanagari, Bengali, Thai and full-width. Each zero ends in 0 or 6 in hexadecimal. */
const OTHER_DIGITS = /[٠-٩۰-۹०-९০-৯๐-๙０-９]/g;

const MAY_HOLD_DATE = new RegExp(String.raw`${YEAR}|\d\s*[-/.]\s*\d\d|${OTHER_DIGITS.source}`);

/** Far quicker than the search, and false for most lines. */
export function mayHoldDate(line: string): boolean {
  return MAY_HOLD_DATE.test(line);
}

function plainDigit(digit: string): string {
  const code = digit.charCodeAt(0);
  return String((code & 15) - (code >> 8 === 9 ? 6 : 0));
}

export function isoDate(year: number, month: number, day: number): string | undefined {
  const common = year > LATEST_YEAR ? year - BUDDHIST_ERA : year;
  if (!(common >= EARLIEST_YEAR && common <= LATEST_YEAR && month >= 1 && month <= 12 && day >= 1)) return undefined;
  if (day > 28 && new Date(Date.UTC(common, month - 1, day)).getUTCDate() !== day) return undefined;
  return `${common}-${month < 10 ? "0" : ""}${month}-${day < 10 ? "0" : ""}${day}`;
}

export class DateReader {
  /** The page's languages, the likeliest first. English names are always known. */
  constructor(private readonly languages: string[]) {}

  /** A value meant for programs, which may also be `20240503` or a Unix time. */
  read(value: string): string | undefined {
    const iso = /^(\d{4})(-?)(\d\d)\2(\d\d)(?:$|[T ]|\d{6}$)/.exec(value);
    // 1970 and the year 1 are what an empty date becomes.
    if (iso) return Number(iso[1]) > 1970 ? isoDate(Number(iso[1]), Number(iso[3]), Number(iso[4])) : undefined;
    if (/^1\d{9}(?:\d{3})?$/.test(value)) return new Date(Number(value.padEnd(13, "0"))).toISOString().slice(0, 10);
    return this.find(value.replace(/ \d\d:\d\d:\d\d(?: [A-Z]+| [+-]\d+)?(?= \d{4}$)/, ""))[0]?.date;
  }

  /** Each date in a line. */
  find(line: string): FoundDate[] {
    const found: FoundDate[] = [];
    if (!mayHoldDate(line)) return found;
    const text = line.replace(OTHER_DIGITS, plainDigit);
    DATE.lastIndex = 0;
    for (let match = DATE.exec(text); match !== null; match = DATE.exec(text)) {
      const readings = this.readings(match, text).filter((date) => date !== undefined);
      if (readings.length === 0) DATE.lastIndex = match.index + 1;
      else
        found.push({
          date: readings.at(-1) === readings[0] ? readings[0] : undefined,
          index: match.index,
          end: DATE.lastIndex,
        });
    }
    return found;
  }

  private readings(match: RegExpExecArray, text: string): (string | undefined)[] {
    const part = (group: number): number => Number(match[group]);
    if (match[1]) return [isoDate(part(1), part(2), part(3))];
    if (match[4]) return this.numericReadings(part(4), part(6), match[7], match[0]);
    if (match[10]) return [isoDate(part(12), this.month(match[11]), part(10))];
    if (match[13]) return [isoDate(part(13), this.month(match[14]), part(15))];
    if (match[16]) return [isoDate(part(18), part(17), part(16))];
    const name = LAST_WORD.exec(text.slice(Math.max(0, match.index - 16), match.index))?.[1];
    return name === undefined ? [] : [isoDate(part(9), this.month(name), part(8))];
  }

  private numericReadings(first: number, second: number, yearDigits: string, whole: string): (string | undefined)[] {
    // `1.2.24` is more often a version.
    if (yearDigits.length === 2 && whole.length < 8 && !whole.includes("/")) return [];
    const year = Number(yearDigits) + (yearDigits.length === 4 ? 0 : Number(yearDigits) < 70 ? 2000 : 1900);
    const dayFirst = isoDate(year, second, first);
    const [language] = this.languages;
    const isDayFirst =
      language === undefined ? whole.includes(".") : this.languages.some((each) => calendarOf(each).isDayFirst);
    if (isDayFirst && dayFirst !== undefined) return [dayFirst];
    const readings = [dayFirst, isoDate(year, first, second)];
    // Where the year comes first, it may be short too.
    return yearDigits.length === 2 && language && language !== "en"
      ? [...readings, isoDate(2000 + first, second, year % 100)]
      : readings;
  }

  private month(name: string): number {
    const folded = foldName(name);
    for (const language of [...this.languages, "en"]) {
      const { months } = calendarOf(language);
      // Hebrew joins "in" to the name.
      const month = months.get(folded) ?? months.get(folded.replace(/^ב/, ""));
      if (month) return month;
    }
    return commonMonths().get(folded) ?? 0;
  }
}
