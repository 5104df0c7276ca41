/**
 * Builds `src/core` for both targets: WebAssembly with `asc`, and JavaScript with esbuild. Given a file, it only checks
 * that `asc` can compile that.
 */

import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";

const ENTRY = "src/core/index.ts";
const CACHE = "node_modules/.cache/corpus-extract";
/** A failed check is a bare trap, which keeps each array access small enough to inline. */
const FLAGS = ["--runtime", "minimal", "--enable", "simd", "--use", "abort="];
/** Addresses are signed, so memory ends at 2 GiB. */
const RELEASE_FLAGS = ["-O3", "--initialMemory", "32", "--maximumMemory", "32767"];

/** `asc` asks for `x.js.ts` where a file imports `x.js`, and gets `x.wasm.ts` if there is one. */
function readSource(name, folder) {
  const stem = join(folder, name).replace(/(\.js)?\.ts$/, "");
  const path = [`${stem}.wasm.ts`, `${stem}.ts`].find(existsSync);
  return path === undefined ? null : readFileSync(path, "utf8");
}

/** Has `asc` inline each function or method whose comment ends in `@inline`. Its own decorator is not TypeScript. */
function inlining({ Node }) {
  return class {
    afterParse({ sources }) {
      for (const { statements, text } of sources.filter(({ isLibrary }) => !isLibrary)) {
        for (const node of statements.flatMap((statement) => statement.members ?? statement)) {
          if (!/@inline\s+\*\/\s+$/.test(text.slice(Math.max(0, node.range.start - 32), node.range.start))) continue;
          node.decorators = [
            Node.createDecorator(Node.createIdentifierExpression("inline", node.range), null, node.range),
          ];
        }
      }
    }
  };
}

async function compile(entry, flags) {
  const { main } = await import("assemblyscript/asc");
  let binary;
  const { error } = await main([entry, ...FLAGS, ...flags], {
    stderr: process.stderr,
    readFile: readSource,
    transforms: [inlining(await import("assemblyscript"))],
    writeFile: (_name, contents) => {
      binary = contents;
    },
  });
  if (error) throw new Error(`asc could not compile ${entry}: ${error.message}`);
  return binary;
}

/** Optimising takes many seconds, so the last result is kept under a hash of all that went into it. */
async function compileIfChanged(flags) {
  const sources = readdirSync("src/core", { recursive: true }).filter((name) => name.endsWith(".ts"));
  const inputs = [
    "src/bundle/build-core.mjs",
    "node_modules/assemblyscript/package.json",
    ...sources.sort().map((name) => join("src/core", name)),
  ];
  const hash = createHash("sha256").update([...FLAGS, ...flags].join(" "));
  for (const path of inputs) hash.update(path).update(readFileSync(path));
  const cached = join(CACHE, `${hash.digest("hex")}.wasm`);
  if (existsSync(cached)) return readFileSync(cached);
  const binary = await compile(ENTRY, [...flags, "--outFile", "core.wasm"]);
  rmSync(CACHE, { recursive: true, force: true });
  mkdirSync(CACHE, { recursive: true });
  writeFileSync(cached, binary);
  return binary;
}

/** A function of the host's functions, so that each call makes a fresh instance, as WebAssembly does. */
function bundleAsFactory() {
  return build({
    stdin: { contents: `export * from "./${ENTRY}"; export { memory } from "./src/core/target.ts";`, resolveDir: "." },
    outfile: "dist/core-javascript.cjs",
    bundle: true,
    format: "cjs",
    platform: "neutral",
    external: ["*/host.js"],
    banner: { js: '"use strict"; module.exports = (host) => { const module = {}; const require = () => host;' },
    footer: { js: "return module.exports; };" },
  });
}

if (process.argv[2] === undefined) {
  await bundleAsFactory();
  const binary = Buffer.from(await compileIfChanged(RELEASE_FLAGS));
  writeFileSync("dist/core.wasm", binary);
  writeFileSync(
    "dist/core-webassembly.cjs",
    `module.exports = Buffer.from("${binary.toString("base64")}", "base64");\n`,
  );
} else {
  await compile(process.argv[2], ["--noEmit"]);
}
