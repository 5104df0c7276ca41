/** What JSONL and Parquet share: a row with the page in one field, whose other fields pass through. */

import { tooLarge } from "./damage.js";
import { type PassedField, type Place, type SourceDocument, SourceError, type SourceOptions } from "./source.js";

/** A whole number keeps its point, or a reader would take the column for one of integers. */
export function floatToJson(value: number): string {
  const json = JSON.stringify(value);
  return /^-?\d+$/.test(json) ? `${json}.0` : json;
}

export function noHtmlField(htmlField: string, names: string[]): SourceError {
  const field = JSON.stringify(htmlField);
  const shown = JSON.stringify(names.slice(0, 10).map((name) => name.slice(0, 40)));
  const cause = names.includes(htmlField)
    ? `the field ${field} is not a string`
    : `there is no field ${field} among ${shown}; name the page's field with --html-field`;
  return new SourceError("no-html-field", cause);
}

/** Throws a SourceError for a row without a page. */
export function documentOfRow(
  html: Uint8Array | undefined,
  fields: PassedField[],
  place: Place,
  { htmlField, maxBytes }: SourceOptions,
): SourceDocument {
  const stringOf = (wanted: string): string | undefined => {
    const json = fields.find(([name]) => name === wanted)?.[1];
    return json?.startsWith('"') ? JSON.parse(json) : undefined;
  };
  if (!html)
    throw noHtmlField(
      htmlField,
      fields.map(([name]) => name),
    );
  if (html.length > maxBytes) throw tooLarge(maxBytes);
  const [url, date] = [stringOf("url"), stringOf("date")];
  return { kind: "document", ...place, html, outputName: place.key, decoded: true, url, date, fields };
}
