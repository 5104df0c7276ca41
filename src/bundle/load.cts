/** Loads the bundle, from the bytecode that the build kept if that was made by the same Node. */

import fs = require("node:fs");
import nodeModule = require("node:module");
import path = require("node:path");
import vm = require("node:vm");

const folder = path.join(__dirname, "../..");
const source = path.join(folder, "bundle.cjs");
const bytecode = path.join(folder, `bundle-${process.version}-${process.platform}-${process.arch}.bin`);

const script = new vm.Script(fs.readFileSync(source, "latin1"), {
  filename: source,
  cachedData: fs.existsSync(bytecode) ? fs.readFileSync(bytecode) : undefined,
});
const entries: Record<"command" | "worker", () => unknown> = script.runInThisContext()(
  nodeModule.createRequire(source),
  source,
);

/** Keeps the bytecode of every function that has run so far. */
const keepBytecode = (): void => fs.writeFileSync(bytecode, script.createCachedData());

export = { ...entries, keepBytecode };
