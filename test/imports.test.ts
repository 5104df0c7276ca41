/** Imports run one way, as the table in docs/architecture.md says. */

import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { expect, test } from "vitest";

const ROOT = join(import.meta.dirname, "..");
const BELOW_RUN = ["extractor", "options", "report", "storage", "sources", "document", "sinks"];
const MAY_IMPORT = {
  core: [],
  extractor: ["core"],
  options: ["storage", "extractor"],
  report: [],
  storage: [],
  sources: ["storage", "extractor"],
  document: ["core", "sources", "storage", "options", "extractor"],
  sinks: ["options", "document", "sources", "storage", "extractor"],
  run: BELOW_RUN,
  preview: ["run", ...BELOW_RUN],
  library: ["run", ...BELOW_RUN],
  cli: ["preview", "run", ...BELOW_RUN],
  workers: ["run", "extractor"],
  bundle: [],
  "index.ts": ["library", "run", ...BELOW_RUN],
};

const layerOf = (path) => path.replace(/^src\//, "").split("/")[0];

const files = ["src", "workers"].flatMap((top) =>
  readdirSync(join(ROOT, top), { recursive: true })
    .filter((name) => /\.c?ts$/.test(name))
    .map((name) => {
      const path = `${top}/${name}`;
      const source = readFileSync(join(ROOT, path), "utf8");
      const imports = [...source.matchAll(/(?:from |import\(|require\()"([^"]+)"/g)].map(([, target]) => target);
      return { path, layer: layerOf(path), source, imports };
    }),
);

const layersWhere = (matches) => [...new Set(files.filter(matches).map(({ layer }) => layer))].sort();

test("each layer imports only those below it", () => {
  const wrong = files.flatMap(({ path, layer, imports }) =>
    imports
      .filter((target) => target.startsWith("."))
      .map((target) => relative(ROOT, join(ROOT, dirname(path), target)))
      .filter((target) => ![layer, ...MAY_IMPORT[layer]].includes(layerOf(target)))
      .map((target) => `${path} imports ${target}`),
  );
  expect(wrong).toEqual([]);
});

test("only run knows piscina, only cli prints, and extraction does no I/O", () => {
  expect(layersWhere(({ imports }) => imports.includes("piscina"))).toEqual(["run"]);
  expect(layersWhere(({ source }) => /console\.|process\.std(out|err)/.test(source))).toEqual(["cli"]);
  const withFiles = layersWhere(({ imports }) => imports.some((target) => target.startsWith("node:fs")));
  expect(withFiles).toEqual(["bundle", "run", "storage"]);
});
