/** The Parquet format: a page in one column of each row. It is read, and split, by row groups. */

import { parquetSchema, type SchemaElement, type SchemaTree } from "hyparquet";
import { ParquetFile, type RowGroup } from "../storage/codecs/parquet-file.js";
import { failure, loss } from "./damage.js";
import { documentOfRow, noHtmlField } from "./fields.js";
import { columnWriter, PARSERS } from "./parquet-values.js";
import { type Input, type PassedField, type Range, type SourceEntry, SourceError } from "./source.js";

/** A row group is held in memory. Writers aim for 128 MB to 1 GB. */
const LARGEST_GROUP_BYTES = 2 ** 31;

interface GroupRange extends Range {
  /** From 0, with the end left out. */
  groupStart: number;
  groupEnd: number;
}

/** Throws a SourceError unless the file has a column of pages. */
async function open({
  stored,
  options,
}: Input): Promise<{ file: ParquetFile; page: SchemaElement; others: SchemaTree[] }> {
  const file = await ParquetFile.open(stored.object);
  const { children } = parquetSchema(file.metadata);
  const columns = children.map(({ element }) => element);
  const page = columns.find(({ name, type }) => name === options.htmlField && type === "BYTE_ARRAY");
  if (!page)
    throw noHtmlField(
      options.htmlField,
      columns.map(({ name }) => name),
    );
  return { file, page, others: children.filter(({ element }) => element !== page) };
}

export async function* read(input: Input, range?: Range): AsyncGenerator<SourceEntry> {
  const { file, page, others } = await open(input);
  const { start = 0, groupStart, groupEnd } = (range ?? {}) as Partial<GroupRange>;
  /** Bytes, unlike a string, are in whatever encoding the page declares. */
  const decoded = page.converted_type === "UTF8" || page.logical_type?.type === "STRING";
  const columns = others.map(({ element }) => element.name);
  const writers = others.map(columnWriter);

  async function* readGroup(group: RowGroup): AsyncGenerator<SourceEntry> {
    if (group.decodedBytes > LARGEST_GROUP_BYTES) {
      throw new SourceError("too-large", "the row group holds over 2 GiB; write the file with smaller row groups");
    }
    const pages = await file.readGroup(group, { columns: [page.name], asBytes: true });
    const rows = columns.length > 0 ? await file.readGroup(group, { columns, parsers: PARSERS }) : [];
    const groupOffset = input.position;
    for (const [index, { [page.name]: html }] of pages.entries()) {
      const place = { key: `${group.rowStart + index + 1}` };
      input.position = groupOffset + Math.floor((group.storedBytes * index) / pages.length);
      let entry: SourceEntry;
      try {
        if (!(html instanceof Uint8Array)) throw noHtmlField(page.name, [page.name]);
        const fields = columns.map((name, at): PassedField => [name, writers[at](rows[index]?.[name])]);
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
