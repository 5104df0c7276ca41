/** Chooses the day on which a page was first published. */

import { Role } from "../../core/metadata/roles.js";
import { type DateReader, isoDate, mayHoldDate } from "./dates.js";
import type { LinkedData } from "./linked-data.js";
import { type Candidate, type PageCandidates, tidy } from "./page-candidates.js";
import type { Surroundings } from "./surroundings.js";

const DAY = 86_400_000;
/** An element with more bytes of text than this is more than a dateline. */
const LONGEST_DATELINE = 200;
const PUBLISHED_META = /^(?!.*(?:modif|updat|expir|last)).*(?:publish|pub.?date|publication.?date|issued|creat)/s;
const DATE_META = /^(?:\w+[.:_-])?date(?:\.\w+)?$/m;
/** At these hours in UTC it is another day in much of the world. */
const NEAR_MIDNIGHT = /T(?:0[0-6]|2[0-3]):(?!00:00)[\d:.]+(?:Z|\+00:?00)$/;
const UPDATED =
  /(?:updated?|modifi\S+|edited|reviewed|aktualisiert|geändert|änderung|à jour|actualiza\S+|aggiorna\S+|обновлено|更新)\D{0,16}$/i;
/** Words that announce the page's own date wherever they stand, with what follows them. */
const LABELLED = new RegExp(
  `(?:${[
    "published|posted|publish date|last (?:updated?|modified|edited|reviewed)|updated on",
    "veröffentlicht|erstellt|erschienen|(?:mitteilung|meldung) vom|\\bstand:|letzte änderung|aktualisiert",
    "publié|mise? à jour|publicado|actualizado|pubblicato|gepubliceerd|opublikowano|опубликовано",
    "发布时间|发布日期|公開日|投稿日",
  ].join("|")})[^\\d.]{0,16}(?:\\. )?\\d.{0,24}`,
  "gi",
);
const URL_DATE = /\/((?:19|20)\d\d)\/(\d\d?)\/(\d\d?)\/|[/_-]((?:19|20)\d\d)-?([01]\d)-?([0-3]\d)(?=[/_.-]|$)/;

function dateInPath(path: string | undefined): string | undefined {
  const parts = URL_DATE.exec(path ?? "")
    ?.slice(1)
    .filter((part) => part !== undefined)
    .map(Number);
  return parts && isoDate(parts[0], parts[1], parts[2]);
}

/** Reads the dates that a page shows, and sets those of later changes aside. */
class Datelines {
  updated: string | undefined;

  constructor(private readonly dates: DateReader) {}

  inLines(lines: string[], isModified = false): string | undefined {
    for (const text of lines) {
      if (!mayHoldDate(text)) continue;
      const line = tidy(text);
      for (const { date, index } of this.dates.find(line)) {
        if (isModified || UPDATED.test(line.slice(Math.max(0, index - 40), index))) this.updated ??= date;
        else if (date !== undefined) return date;
      }
    }
    return undefined;
  }

  inElements(elements: Candidate[]): string | undefined {
    for (const element of elements) {
      const isModified = (element.roles & Role.Modified) !== 0 && !element.names.includes("publish");
      const stated = this.dates.read(element.value);
      if (stated !== undefined && !isModified) return stated;
      this.updated ??= stated;
      const shown = element.end - element.start < LONGEST_DATELINE && this.inLines([element.text], isModified);
      if (shown) return shown;
    }
    return undefined;
  }
}

export function choosePublished(
  page: PageCandidates,
  data: LinkedData,
  around: Surroundings,
  path: string | undefined,
  dates: DateReader,
): string | undefined {
  const shown = new Datelines(dates);
  const stated = (value: string | undefined): string | undefined => {
    const date = value === undefined ? undefined : dates.read(value);
    if (date === undefined || !NEAR_MIDNIGHT.test(value as string)) return date;
    const local = shown.inLines(around.lines);
    return local !== undefined && Math.abs(Date.parse(local) - Date.parse(date)) === DAY ? local : date;
  };
  const inMetas = (names: RegExp): string | undefined =>
    page.metas(Role.Date, names).reduce<string | undefined>((found, value) => found ?? stated(value), undefined);
  const elements = around.elements(Role.Date);
  const near = elements.filter((element) => around.isNear(element));
  const date = stated(data.text("datePublished")) ?? inMetas(PUBLISHED_META) ?? stated(data.text("dateCreated"));
  if (date !== undefined) {
    // Sites state the day of their last rebuild or move, while the address and the dateline keep the first one.
    const first = dateInPath(path) ?? shown.inElements(near.slice(0, 2));
    return first !== undefined && Date.parse(date) - Date.parse(first) > DAY ? first : date;
  }
  return (
    shown.inElements(near) ??
    inMetas(DATE_META) ??
    dateInPath(path) ??
    shown.inLines(around.lines) ??
    // A page that shows only when it was changed is dated by that.
    shown.updated ??
    shown.inLines(page.text.toString().match(LABELLED) ?? []) ??
    shown.updated ??
    shown.inElements(elements.filter((element) => !near.includes(element))) ??
    shown.updated ??
    shown.inLines(around.openings())
  );
}
