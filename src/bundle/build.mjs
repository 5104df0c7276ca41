/**
 * Bundles the two entries at which a process or a thread starts: the command and the worker. As a hundred ES modules
 * they take several times as long to load as Node takes to start. The library ships as the compiler wrote it.
 */

import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { build } from "esbuild";
import { dataAsJson } from "./data-as-json.mjs";

/** Ordinary pages need these. The other dependencies stay outside, and are loaded when they are used. */
const BUNDLED = ["@exodus/bytes", "encoding-sniffer", "entities", "htmlparser2", "yargs-parser"];
/** These are large, and only some runs need them, so each has a file of its own that the others never parse. */
const APART = { "@exodus/bytes/encoding.js": "whatwg-encoding", "eld/extrasmall": "eld" };
const ENTRIES = `
  export const command = () => require("./src/cli/main.ts");
  export const worker = () => require("./workers/extract.ts").default;`;
const LOAD = 'require("./src/bundle/load.cjs")';

// V8 checks bytecode only against the length of its source, so that of an earlier build must not stay.
for (const name of readdirSync("dist")) if (name.endsWith(".bin")) rmSync(join("dist", name));

const apart = {
  name: "apart",
  setup(bundler) {
    bundler.onResolve({ filter: /^[^.]/ }, ({ path }) => {
      if (path === "#core/webassembly") return { path: resolve("src/bundle/core-file.cts") };
      return Object.hasOwn(APART, path) ? { path: `./libraries/${APART[path]}.cjs`, external: true } : undefined;
    });
  },
};

const { dependencies } = JSON.parse(readFileSync("package.json", "utf8"));
const common = {
  bundle: true,
  platform: "node",
  format: "cjs",
  minifyWhitespace: true,
  lineLimit: 200,
  legalComments: "none",
  metafile: true,
};
const libraries = await build({
  ...common,
  entryPoints: Object.entries(APART).map(([path, name]) => ({ in: path, out: name })),
  outdir: "dist/libraries",
  outExtension: { ".js": ".cjs" },
  plugins: [dataAsJson],
});
const command = await build({
  ...common,
  stdin: { contents: ENTRIES, resolveDir: "." },
  outfile: "dist/bundle.cjs",
  plugins: [apart],
  external: ["#*", ...Object.keys(dependencies)].filter((name) => !BUNDLED.includes(name)),
  banner: { js: '(function (require, __filename) { "use strict"; const module = {};' },
  footer: { js: "return module.exports; })" },
  define: { "import.meta.url": "__filename" },
  // One `import()` would start the whole ES module loader.
  supported: { "dynamic-import": false },
});
// One character past ASCII, which esbuild leaves in a regular expression, would double the string that every start reads.
const asEscape = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
writeFileSync("dist/bundle.cjs", readFileSync("dist/bundle.cjs", "utf8").replace(/[^\0-\x7f]/g, asEscape));
writeFileSync("dist/command.cjs", `#!/usr/bin/env node\n${LOAD}.command();\n`, { mode: 0o755 });
writeFileSync("dist/worker.cjs", `module.exports = ${LOAD}.worker();\n`);

const outputs = Object.values({ ...command.metafile.outputs, ...libraries.metafile.outputs });
const inputs = outputs.flatMap((output) => Object.keys(output.inputs));
const packages = new Set(inputs.flatMap((path) => /.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []));
const licences = [...packages].sort().map((folder) => {
  const file = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
  return `${folder.split("node_modules/").at(-1)}\n\n${readFileSync(join(folder, file), "utf8")}`;
});
writeFileSync("dist/BUNDLED-LICENSES.txt", licences.join("\n\n"));

// A run over the example pages compiles the functions that most runs need.
const out = mkdtempSync(join(tmpdir(), "corpus-extract-"));
try {
  writeFileSync("dist/rehearsal.cjs", `${LOAD}.command();\nprocess.on("exit", ${LOAD}.keepBytecode);\n`);
  execFileSync(process.execPath, [
    "dist/rehearsal.cjs",
    "examples/pages",
    "--include",
    "*.html",
    "--out",
    out,
    "--quiet",
  ]);
} finally {
  rmSync("dist/rehearsal.cjs");
  rmSync(out, { recursive: true });
}
