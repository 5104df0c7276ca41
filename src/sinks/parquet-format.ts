/** The Parquet format: string columns with the same schema in every part, written a row group at a time. */

import { ByteWriter, type ColumnSource, ParquetWriter, type SchemaElement } from "hyparquet-writer";
import type { Document } from "../document/document.js";
import { FIELDS } from "../document/fields.js";
import type { Compressor } from "../storage/codecs/compressors.js";
import { LocalFile } from "../storage/local-file.js";
import type { PartCodec, PartRecord, PartWriter, WriteBytes } from "./part-format.js";

/** A row group is held in memory until either limit is reached. */
const GROUP_BYTES = 16 << 20;
const GROUP_ROWS = 20_000;

const COLUMNS = [...FIELDS, { name: "fields", isRequired: false }];
type Row = Record<string, string | Uint8Array | null | undefined>;

/** These hardly repeat and nobody filters on their order, so a dictionary and statistics would only cost time. */
const BULKY = ["text", "fields"];

const SCHEMA: SchemaElement[] = [
  { name: "root", num_children: COLUMNS.length },
  ...COLUMNS.map(
    ({ name, isRequired }): SchemaElement => ({
      name,
      type: "BYTE_ARRAY",
      converted_type: "UTF8",
      logical_type: { type: "STRING" },
      repetition_type: isRequired ? "REQUIRED" : "OPTIONAL",
    }),
  ),
];

export class ParquetCodec implements PartCodec<Row> {
  constructor(private readonly compressor: Compressor) {}

  encode(document: Document): Row {
    const members = document.fields?.map(([name, json]) => `${JSON.stringify(name)}:${json}`);
    const fields = members?.length ? `{${members.join(",")}}` : undefined;
    return { ...document, text: Buffer.from(document.text), fields };
  }

  bytesOf(row: Row): Buffer {
    const others = COLUMNS.map(({ name }) => (name === "text" ? null : row[name]));
    return Buffer.concat([Buffer.from(JSON.stringify(others)), row.text as Uint8Array]);
  }

  createWriter(write: WriteBytes): PartWriter<Row> {
    return new RowGroupWriter(write, this.compressor);
  }

  async *read(path: string): AsyncGenerator<PartRecord<Row>[]> {
    const { ParquetFile } = await import("../storage/codecs/parquet-file.js");
    const { parquetSchema } = await import("hyparquet");
    const stored = new LocalFile(path);
    try {
      const file = await ParquetFile.open(stored);
      const columns = parquetSchema(file.metadata)
        .children.map(({ element }) => element.name)
        .filter((name) => name !== "text");
      for (const group of file.groups) {
        const rows = await file.readGroup(group, { columns });
        // Text stays as bytes, since decoding it and encoding it again would take most of the time.
        const texts = await file.readGroup(group, { columns: ["text"], asBytes: true });
        yield rows.map((row, index) => ({ id: row.id as string, content: Object.assign(row, texts[index]) as Row }));
      }
    } finally {
      stored.close();
    }
  }
}

class RowGroupWriter implements PartWriter<Row> {
  private readonly output = new ByteWriter();
  private readonly parquet: ParquetWriter;
  private rows: Row[] = [];
  private heldBytes = 0;

  constructor(
    private readonly write: WriteBytes,
    compressor: Compressor,
  ) {
    const codec = ({ gzip: "GZIP", zstd: "ZSTD", snappy: "SNAPPY" } as const)[compressor.name];
    const compressors = { [codec]: compressor.compress };
    this.parquet = new ParquetWriter({ writer: this.output, schema: SCHEMA, codec, compressors });
  }

  add(row: Row): void {
    this.rows.push(row);
    for (const { name } of COLUMNS) this.heldBytes += row[name]?.length ?? 0;
    if (this.heldBytes >= GROUP_BYTES || this.rows.length >= GROUP_ROWS) this.writeGroup();
  }

  end(): void {
    if (this.rows.length > 0) this.writeGroup();
    this.parquet.finish();
    this.flush();
  }

  private writeGroup(): void {
    const columnData = COLUMNS.map(({ name }): ColumnSource => {
      const data = this.rows.map((row) => row[name] ?? null);
      return BULKY.includes(name) ? { name, data, encoding: "PLAIN", statistics: false } : { name, data };
    });
    this.parquet.write({ columnData, rowGroupSize: this.rows.length });
    this.rows = [];
    this.heldBytes = 0;
    this.flush();
  }

  /** The writer counts the file's bytes apart from its buffer's, so that the buffer can be emptied. */
  private flush(): void {
    this.write(this.output.getBytes());
    this.output.index = 0;
  }
}
