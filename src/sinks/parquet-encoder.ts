/** The Parquet format: string columns with the same schema in every part, written a row group at a time. */

import { ByteWriter, type ColumnSource, ParquetWriter, type SchemaElement } from "hyparquet-writer";
import type { Compressor } from "./encoders.js";
import { LABELS, type OutputRecord, type PartEncoder, type WriteBytes } from "./record.js";

/** A row group is held in memory until either limit is reached. */
const GROUP_BYTES = 16 << 20;
const GROUP_ROWS = 20_000;

const COLUMNS = ["id", "text", ...LABELS, "fields"] as const;
type Column = (typeof COLUMNS)[number];
type Row = Partial<Record<Column, string | Buffer>>;

const REQUIRED: readonly Column[] = ["id", "text", "source"];
/** These hardly repeat and nobody filters on their order, so a dictionary and statistics would only cost time. */
const BULKY: readonly Column[] = ["text", "fields"];

const SCHEMA: SchemaElement[] = [
  { name: "root", num_children: COLUMNS.length },
  ...COLUMNS.map(
    (name): SchemaElement => ({
      name,
      type: "BYTE_ARRAY",
      converted_type: "UTF8",
      logical_type: { type: "STRING" },
      repetition_type: REQUIRED.includes(name) ? "REQUIRED" : "OPTIONAL",
    }),
  ),
];

export class ParquetEncoder implements PartEncoder {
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

  add(record: OutputRecord): void {
    const members = record.fields?.map(([name, json]) => `${JSON.stringify(name)}:${json}`);
    const fields = members?.length ? `{${members.join(",")}}` : undefined;
    const row: Row = { ...record, text: Buffer.from(record.text), fields };
    this.rows.push(row);
    for (const name of COLUMNS) this.heldBytes += row[name]?.length ?? 0;
    if (this.heldBytes >= GROUP_BYTES || this.rows.length >= GROUP_ROWS) this.writeGroup();
  }

  end(): void {
    if (this.rows.length > 0) this.writeGroup();
    this.parquet.finish();
    this.flush();
  }

  private writeGroup(): void {
    const columnData = COLUMNS.map((name): ColumnSource => {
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
