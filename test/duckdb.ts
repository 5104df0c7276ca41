/** Reads our output back with DuckDB, a reader that shares no code with ours. */

import { DuckDBInstance } from "@duckdb/node-api";

export async function query(sql, ...values) {
  const instance = await DuckDBInstance.create(":memory:", { threads: "1", autoinstall_known_extensions: "false" });
  const connection = await instance.connect();
  try {
    return (await connection.runAndReadAll(sql, values)).getRowObjectsJson();
  } finally {
    connection.closeSync();
    instance.closeSync();
  }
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
