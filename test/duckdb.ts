/** Reads our output back with DuckDB, a reader that shares no code with ours. */

import { DuckDBInstance } from "@duckdb/node-api";

/** A test may write a file again within the second, which the cache of files would not see. */
const SETTINGS = { threads: "1", autoinstall_known_extensions: "false", enable_external_file_cache: "false" };
const connection = await (await DuckDBInstance.create(":memory:", SETTINGS)).connect();

export async function query(sql, ...values) {
  return (await connection.runAndReadAll(sql, values)).getRowObjectsJson();
}

/** The records of the parts that a path or glob names, without their empty fields. */
export async function readRecords(path) {
  const rows = path.endsWith(".parquet")
    ? await query("select * from read_parquet(?)", path)
    : (await query("select json from read_ndjson_objects(?)", path)).map(({ json }) => JSON.parse(json));
  return rows.map((row) =>
    Object.fromEntries(
      Object.entries(row).filter(([name, value]) => value !== null && (value !== "" || name === "text")),
    ),
  );
}
