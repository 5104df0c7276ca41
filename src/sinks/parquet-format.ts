/** The Parquet format: the same schema in every part, written a row group at a time. */

import { type ColumnSource, ParquetWriter, type SchemaElement } from "hyparquet-writer";
import type { Document } from "../document/document.js";
import { type Field, type FieldOptions, fieldsFor } from "../document/fields.js";
import type { Compressor } from "../storage/codecs/compressors.js";
import { LocalFile } from "../storage/local-file.js";
import { withoutLoneSurrogates } from "./json-escapes.js";
import { ParquetOutput } from "./parquet-output.js";
import type { PartCodec, PartRecord, PartWriter, WriteBytes } from "./part-format.js";

/** A row group is held in memory until either limit is reached. */
const GROUP_BYTES = 16 << 20;
const GROUP_ROWS = 20_000;

type Column = Pick<Field, "type" | "isRequired"> & { name: string };
type Row = Record<string, string | Uint8Array | number | string[] | null | undefined>;

/** The other fields of a JSONL line, as one JSON object. */
const INPUT_FIELDS: Column = { name: "fields", type: "string" };

/** These hardly repeat and nobody filters on their order, so a dictionary and statistics would only cost time. */
const BULKY = ["text", "fields", "description", "minhash"];

const STRING = { type: "BYTE_ARRAY", converted_type: "UTF8", logical_type: { type: "STRING" } } as const;

function schemaOf({ name, type, isRequired }: Column): SchemaElement[] {
  const column = { name, repetition_type: isRequired ? "REQUIRED" : "OPTIONAL" } as const;
  if (type !== "strings") return [{ ...column, ...(type === "string" ? STRING : { type: "DOUBLE" }) }];
  return [
    { ...column, converted_type: "LIST", logical_type: { type: "LIST" }, num_children: 1 },
    { name: "list", repetition_type: "REPEATED", num_children: 1 },
    { name: "element", repetition_type: "OPTIONAL", ...STRING },
  ];
}

export class ParquetCodec implements PartCodec<Row> {
  private readonly columns: Column[];

  constructor(
    options: FieldOptions,
    private readonly compressor: Compressor,
  ) {
    this.columns = [...fieldsFor(options), INPUT_FIELDS];
  }

  encode(document: Document): Row {
    const members = document.fields?.map(([name, json]) => `${JSON.stringify(name)}:${json}`);
    const fields = members?.length ? withoutLoneSurrogates(`{${members.join(",")}}`) : undefined;
    return { ...document, text: Buffer.from(document.text), fields };
  }

  bytesOf(row: Row): Buffer {
    const others = this.columns.map(({ name }) => (name === "text" ? null : row[name]));
    // As the file holds them, so that a row which is read back compares equal.
    const json = JSON.stringify(others, (_, value) => (typeof value === "string" ? value.toWellFormed() : value));
    return Buffer.concat([Buffer.from(json), row.text as Uint8Array]);
  }

  createWriter(write: WriteBytes): PartWriter<Row> {
    return new RowGroupWriter(this.columns, write, this.compressor);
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
  private readonly parquet: ParquetWriter;
  private rows: Row[] = [];
  private heldBytes = 0;

  constructor(
    private readonly columns: Column[],
    write: WriteBytes,
    compressor: Compressor,
  ) {
    const codec = ({ gzip: "GZIP", zstd: "ZSTD", snappy: "SNAPPY" } as const)[compressor.name];
    const compressors = { [codec]: compressor.compress };
    const schema = [{ name: "root", num_children: columns.length }, ...columns.flatMap(schemaOf)];
    this.parquet = new ParquetWriter({ writer: new ParquetOutput(write), schema, codec, compressors });
  }

  add(row: Row): void {
    this.rows.push(row);
    for (const { name } of this.columns) this.heldBytes += (row[name] as { length?: number } | null)?.length ?? 0;
    if (this.heldBytes >= GROUP_BYTES || this.rows.length >= GROUP_ROWS) this.writeGroup();
  }

  end(): void {
    if (this.rows.length > 0) this.writeGroup();
    this.parquet.finish();
  }

  private writeGroup(): void {
    const columnData = this.columns.map(({ name }): ColumnSource => {
      const data = this.rows.map((row) => row[name] ?? null);
      return BULKY.includes(name) ? { name, data, encoding: "PLAIN", statistics: false } : { name, data };
    });
    this.parquet.write({ columnData, rowGroupSize: this.rows.length });
    this.rows = [];
    this.heldBytes = 0;
  }
}
