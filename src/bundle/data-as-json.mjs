/**
 * An esbuild plug-in that rewrites each very large module that exports only data, such as a detector's tables, so that
 * it parses JSON. V8 reads JSON four times as fast as the same object written as code.
 */

import { statSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { isDeepStrictEqual } from "node:util";

const LEAST_BYTES = 500_000;

async function rewrite({ path }) {
  if (statSync(path).size < LEAST_BYTES) return undefined;
  const exported = { ...(await import(pathToFileURL(path))) };
  const json = JSON.stringify(exported);
  if (!isDeepStrictEqual(JSON.parse(json), exported)) return undefined;
  return { contents: `export const { ${Object.keys(exported)} } = JSON.parse(${JSON.stringify(json)});` };
}

export const dataAsJson = { name: "data-as-json", setup: (bundler) => bundler.onLoad({ filter: /\.js$/ }, rewrite) };
