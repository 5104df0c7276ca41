#!/usr/bin/env node
/** Stands in for `duckdb -f FILE`, with the same engine from its npm package. */

import { readFileSync } from "node:fs";
import { DuckDBInstance } from "@duckdb/node-api";

const instance = await DuckDBInstance.create(":memory:", { autoinstall_known_extensions: "false" });
const result = await (await instance.connect()).runAndReadAll(readFileSync(process.argv[3], "utf8"));
console.log(JSON.stringify(result.getRowObjectsJson()));
