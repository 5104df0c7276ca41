/** Installs the peers into this folder's own package, unless they are there. */

import { execSync } from "node:child_process";
import { existsSync } from "node:fs";
import manifest from "./package.json" with { type: "json" };

// npm leaves out mdream's native engine on Node 20 unless it is asked for by name.
const abi = ({ linux: "-gnu", win32: "-msvc" } as Record<string, string>)[process.platform] ?? "";
const engine = `@mdream/rust-${process.platform}-${process.arch}${abi}`;

const isInstalled = (name: string): boolean => existsSync(new URL(`node_modules/${name}`, import.meta.url));
if (![engine, ...Object.keys(manifest.dependencies)].every(isInstalled)) {
  const command = `npm install --prefix . --no-save --loglevel error ${engine}@${manifest.dependencies.mdream}`;
  execSync(command, { cwd: import.meta.dirname, stdio: ["ignore", 2, 2] });
}
