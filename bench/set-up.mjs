/**
 * Loaded before a benchmark: installs the peers into this folder's own package, and lets Node import TypeScript. The
 * `tsx` command would do the second too, but it would also slow the start of every worker thread that we time.
 */

import { isMainThread } from "node:worker_threads";

if (isMainThread) {
  const { execSync } = await import("node:child_process");
  const { existsSync, readFileSync } = await import("node:fs");
  const { dependencies } = JSON.parse(readFileSync(new URL("package.json", import.meta.url), "utf8"));

  // npm leaves out mdream's native engine on Node 20 unless it is asked for by name.
  const abi = { linux: "-gnu", win32: "-msvc" }[process.platform] ?? "";
  const engine = `@mdream/rust-${process.platform}-${process.arch}${abi}`;
  const isInstalled = (name) => existsSync(new URL(`node_modules/${name}`, import.meta.url));
  if (![engine, ...Object.keys(dependencies)].every(isInstalled)) {
    const command = `npm install --prefix . --no-save --loglevel error ${engine}@${dependencies.mdream}`;
    execSync(command, { cwd: import.meta.dirname, stdio: ["ignore", 2, 2] });
  }
  (await import("tsx/esm/api")).register();
}
