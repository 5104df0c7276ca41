/** Runs the built command in a scratch folder. */

import { execFile } from "node:child_process";
import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratch } from "./archive-builders.js";

const COMMAND = join(import.meta.dirname, "../dist/command.cjs");

export function run(cwd, ...args) {
  return new Promise((resolve) => {
    execFile(process.execPath, [COMMAND, ...args], { cwd }, (error, stdout, stderr) =>
      resolve({ status: error?.code ?? 0, stdout, stderr }),
    );
  });
}

/** A new folder with the files in `in`. */
export function projectOf(files) {
  const cwd = mkdtempSync(join(scratch, "project-"));
  mkdirSync(join(cwd, "in"));
  for (const [name, bytes] of Object.entries(files)) writeFileSync(join(cwd, "in", name), bytes);
  return cwd;
}
