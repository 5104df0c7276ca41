/** How a language writes dates, from the locale data that Node ships. */

interface Calendar {
  /** Each name, in every case that dates use, and each start of one that names a single month, with the month's number. */
  months: Map<string, number>;
  /** Its speakers everywhere put the day before the month. */
  isDayFirst: boolean;
}

const SHORTEST_ABBREVIATION = 3;
/** Regions with names of their own: Jänner, setiembre, and the months of the Levant and the Maghreb. */
const REGIONS: Record<string, string[]> = {
  ar: ["ar-SY", "ar-DZ", "ar-MA"],
  de: ["de-AT"],
  es: ["es-PE"],
  sr: ["sr-Latn"],
};
const COMMON_LANGUAGES = "ar cs da de el es fi fr hi hr hu id it nl no pl pt ro ru sv tr uk".split(" ");
let common: Map<string, number> | undefined;
const calendars = new Map<string, Calendar>();

/** Without case or accents, which pages often leave out. */
export function foldName(name: string): string {
  return name
    .toLowerCase()
    .normalize("NFD")
    .replace(/[\u0300-\u036f.]/g, "");
}

function monthNames(locale: string): [string, number][] {
  const styles: Intl.DateTimeFormatOptions[] = [
    { month: "long" },
    { month: "long", day: "numeric" },
    { month: "short", day: "numeric" },
  ];
  return styles.flatMap((style) => {
    const format = new Intl.DateTimeFormat([locale, "en"], { ...style, calendar: "gregory", timeZone: "UTC" });
    return Array.from({ length: 12 }, (_, month): [string, number] => {
      const name = format.formatToParts(Date.UTC(2001, month, 15)).find(({ type }) => type === "month")?.value ?? "";
      return [foldName(name), month + 1];
    });
  });
}

/** A name that stands for two months gets 0. */
function unambiguous(names: [string, number][]): Map<string, number> {
  const months = new Map<string, number>();
  for (const [name, month] of names) months.set(name, (months.get(name) ?? month) === month ? month : 0);
  return months;
}

/** For a date that is not in its page's language, or a page too short to have one. */
export function commonMonths(): Map<string, number> {
  common ??= unambiguous(COMMON_LANGUAGES.flatMap(monthNames));
  return common;
}

function load(language: string): Calendar {
  const names = [language, ...(Object.hasOwn(REGIONS, language) ? REGIONS[language] : [])].flatMap(monthNames);
  const starts = unambiguous(
    names.flatMap(([name, month]) =>
      Array.from({ length: name.length - SHORTEST_ABBREVIATION }, (_, cut): [string, number] => [
        name.slice(0, -1 - cut),
        month,
      ]),
    ),
  );
  const order = new Intl.DateTimeFormat(language).formatToParts(0).map(({ type }) => type);
  const isKnown = Intl.DateTimeFormat.supportedLocalesOf(language).length > 0;
  return {
    months: new Map([...starts, ...names]),
    isDayFirst: isKnown && order.indexOf("day") < order.indexOf("month"),
  };
}

/** `language` is two or three small letters, perhaps with a region. */
export function calendarOf(language: string): Calendar {
  let calendar = calendars.get(language);
  if (calendar === undefined) {
    calendar = load(language);
    calendars.set(language, calendar);
  }
  return calendar;
}
