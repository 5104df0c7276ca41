/** Imports run one way, as the table in docs/architecture.md says. */

import { readdirSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { expect, test } from "vitest";

const ROOT = join(import.meta.dirname, "..");
const BELOW_RUN = ["extractor", "options", "report", "storage", "sources", "document", "sinks"];
const MAY_IMPORT = {
  core: [],
  extractor: ["core"],
  options: ["storage", "extractor"],
  storage: ["extractor"],
  sources: ["options", "storage", "extractor"],
  document: ["core", "sources", "storage", "options", "extractor"],
  sinks: ["options", "document", "sources", "storage", "extractor"],
  report: ["sinks", "document", "sources", "options", "storage", "extractor"],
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
      const path = `${top}/${name.replaceAll("\\", "/")}`;
      const source = readFileSync(join(ROOT, path), "utf8");
      const imports = [...source.matchAll(/(?:from |import\(|require\()"([^"]+)"/g)].map(([, target]) => target);
      const targets = imports
        .filter((target) => target.startsWith("."))
        .map((target) => posix.join(posix.dirname(path), target).replace(/js$/, "ts"));
      return { path, layer: layerOf(path), source, imports, targets };
    }),
);

const layersWhere = (matches) => [...new Set(files.filter(matches).map(({ layer }) => layer))].sort();

test("each layer imports only those below it", () => {
  const wrong = files.flatMap(({ path, layer, targets }) =>
    targets
      .filter((target) => ![layer, ...MAY_IMPORT[layer]].includes(layerOf(target)))
      .map((target) => `${path} imports ${target}`),
  );
  expect(wrong).toEqual([]);
});

/** Each circle that a depth-first walk closes, as the files on it. */
function circlesIn(graph) {
  const [circles, done] = [[], new Set()];
  const visit = (path, trail) => {
    if (trail.includes(path)) circles.push([...trail.slice(trail.indexOf(path)), path].join(" > "));
    else if (!done.has(path)) for (const target of graph[path] ?? []) visit(target, [...trail, path]);
    done.add(path);
  };
  for (const path of Object.keys(graph)) visit(path, []);
  return circles;
}

test("no import leads back to its file, not even one of types alone", () => {
  expect(circlesIn({ a: ["b", "d"], b: ["c"], c: ["d", "a"] })).toEqual(["a > b > c > a"]);
  const graph = Object.fromEntries(files.map(({ path, targets }) => [path, targets]));
  expect(graph["src/index.ts"].filter((target) => !graph[target])).toEqual([]);
  expect(circlesIn(graph)).toEqual([]);
});

test("only run knows piscina, and only cli prints", () => {
  expect(layersWhere(({ imports }) => imports.includes("piscina"))).toEqual(["run"]);
  expect(layersWhere(({ source }) => /console\.|process\.std(out|err)/.test(source))).toEqual(["cli"]);
});

test("only storage, the run's state and the build know node:fs", () => {
  const withFiles = files.filter(({ imports }) => imports.some((target) => /^(node:)?fs\b/.test(target)));
  const folders = new Set(withFiles.map(({ path }) => posix.dirname(path)));
  expect([...folders].sort()).toEqual(["src/bundle", "src/run/state", "src/storage"]);
});
