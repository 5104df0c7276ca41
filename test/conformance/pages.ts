/** Reads the pages in a folder, plain or gzipped, one at a time and in the order of their names. */

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";

export function* pagesIn(folder: string): Generator<{ name: string; bytes: Buffer }> {
  for (const name of readdirSync(folder, { recursive: true, encoding: "utf8" }).sort()) {
    if (!/\.[xs]?html?(\.gz)?$/i.test(name)) continue;
    const bytes = readFileSync(join(folder, name));
    yield { name, bytes: /\.gz$/i.test(name) ? gunzipSync(bytes) : bytes };
  }
}
