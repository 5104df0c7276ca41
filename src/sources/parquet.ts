/** The Parquet format: a page in one column of each row. It is read, and split, by row groups. */

import { isUtf8 } from "node:buffer";
import { type ParquetParsers, parquetSchema, type SchemaElement } from "hyparquet";
import { ParquetFile, type RowGroup } from "../storage/codecs/parquet-file.js";
import { failure, loss } from "./damage.js";
import { documentOfRow, noHtmlField } from "./fields.js";
import { type Input, type PassedField, type Range, type SourceEntry, SourceError } from "./source.js";

/** A row group is held in memory. Writers aim for 128 MB to 1 GB. */
const LARGEST_GROUP_BYTES = 2 ** 31;

interface GroupRange extends Range {
  /** From 0, with the end left out. */
  groupStart: number;
  groupEnd: number;
}

/** A date would drop what is finer than a millisecond. */
function timestampOf(count: bigint, digits: number): string {
  const unit = 10n ** BigInt(digits);
  const fraction = ((count % unit) + unit) % unit;
  const date = new Date(Number((count - fraction) / unit) * 1000).toJSON()?.slice(0, -5);
  return date ? `${date}${`.${`${fraction}`.padStart(digits, "0")}`.replace(/\.?0*$/, "")}Z` : `${count}`;
}

const PARSERS: Partial<ParquetParsers> = {
  timestampFromMilliseconds: (count) => timestampOf(count, 3),
  timestampFromMicroseconds: (count) => timestampOf(count, 6),
  timestampFromNanoseconds: (count) => timestampOf(count, 9),
  dateFromDays: (days) => new Date(days * 86_400_000).toJSON()?.split("T")[0],
};

/** Keeps every digit of a 64-bit integer. Bytes are text if they can be, and else Base64. */
function toJson(value: unknown): string {
  if (typeof value === "bigint") return `${value}`;
  if (value instanceof Uint8Array)
    return JSON.stringify(Buffer.from(value).toString(isUtf8(value) ? "utf8" : "base64"));
  if (typeof value !== "object" || value === null) return JSON.stringify(value) ?? "null";
  if (Symbol.iterator in value) return `[${Array.from(value as Iterable<unknown>, toJson)}]`;
  return `{${Object.entries(value).map(([name, inner]) => `${JSON.stringify(name)}:${toJson(inner)}`)}}`;
}

function fieldOf({ name, converted_type, scale }: SchemaElement, value: unknown): PassedField {
  // hyparquet multiplies by a power of ten, which gives 0.30000000000000004.
  const isDecimal = converted_type === "DECIMAL" && typeof value === "number";
  return [name, isDecimal ? value.toFixed(scale) : toJson(value)];
}

/** Throws a SourceError unless the file has a column of pages. */
async function open({
  stored,
  options,
}: Input): Promise<{ file: ParquetFile; page: SchemaElement; others: SchemaElement[] }> {
  const file = await ParquetFile.open(stored.object);
  const columns = parquetSchema(file.metadata).children.map(({ element }) => element);
  const page = columns.find(({ name, type }) => name === options.htmlField && type === "BYTE_ARRAY");
  if (!page)
    throw noHtmlField(
      options.htmlField,
      columns.map(({ name }) => name),
    );
  return { file, page, others: columns.filter((column) => column !== page) };
}

export async function* read(input: Input, range?: Range): AsyncGenerator<SourceEntry> {
  const { file, page, others } = await open(input);
  const { start = 0, groupStart, groupEnd } = (range ?? {}) as Partial<GroupRange>;
  /** Bytes, unlike a string, are in whatever encoding the page declares. */
  const decoded = page.converted_type === "UTF8" || page.logical_type?.type === "STRING";

  async function* readGroup(group: RowGroup): AsyncGenerator<SourceEntry> {
    if (group.decodedBytes > LARGEST_GROUP_BYTES) {
      throw new SourceError("too-large", "the row group holds over 2 GiB; write the file with smaller row groups");
    }
    const pages = await file.readGroup(group, { columns: [page.name], asBytes: true });
    const columns = others.map(({ name }) => name);
    const rows = columns.length > 0 ? await file.readGroup(group, { columns, parsers: PARSERS }) : [];
    const groupOffset = input.position;
    for (const [index, { [page.name]: html }] of pages.entries()) {
      const place = { key: `${group.rowStart + index + 1}` };
      input.position = groupOffset + Math.floor((group.storedBytes * index) / pages.length);
      let entry: SourceEntry;
      try {
        if (!(html instanceof Uint8Array)) throw noHtmlField(page.name, [page.name]);
        const fields = others.map((column) => fieldOf(column, rows[index]?.[column.name]));
        entry = { ...documentOfRow(html, fields, place, input.options), decoded };
      } catch (error) {
        entry = failure(error, place, `row ${place.key}`);
      }
      yield entry;
    }
  }

  let offset = start;
  for (const group of file.groups.slice(groupStart, groupEnd)) {
    input.position = offset;
    try {
      yield* readGroup(group);
    } catch (error) {
      yield loss(error, { offset }, `row ${group.rowStart + 1}`, `row ${group.rowEnd}`);
    }
    offset += group.storedBytes;
  }
}

export async function split(input: Input, rangeBytes: number): Promise<Range[] | undefined> {
  const ranges: GroupRange[] = [];
  for (const [index, { storedBytes }] of (await open(input)).file.groups.entries()) {
    let range = ranges.at(-1);
    if (!range || range.end - range.start >= rangeBytes) {
      const start = range?.end ?? 0;
      range = { start, end: start, groupStart: index, groupEnd: index };
      ranges.push(range);
    }
    range.end += storedBytes;
    range.groupEnd++;
  }
  return ranges;
}
