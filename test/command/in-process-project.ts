/** For tests of the state and the listing, which make hundreds of tiny runs: starting Node would take most of their time. */

import { expect } from "vitest";
import { readCommand } from "../../dist/src/cli/arguments.js";
import { prepareInputs, runCorpus } from "../../dist/src/run/corpus.js";
import { Project } from "./project.js";

export class InProcessProject extends Project {
  /** Runs in this process, unless it needs one of its own for faults, standard input or another folder. */
  async extract(args, { status = 0, out = "out", ...options } = {}) {
    if (Object.keys(options).length > 0) return super.extract(args, { status, out, ...options });
    const { settings } = readCommand([...args, "--out", out]);
    const before = process.cwd();
    process.chdir(this.folder);
    try {
      const { failures } = await runCorpus(settings, await prepareInputs(settings), {});
      expect(failures.length > 0 ? 1 : 0, JSON.stringify(failures)).toBe(status);
    } finally {
      process.chdir(before);
    }
    return this.report(out).documents;
  }
}
