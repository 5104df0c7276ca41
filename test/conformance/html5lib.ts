/** Reads html5lib's tree-construction and encoding tests. */

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

export interface Html5libTest {
  name: string;
  bytes: Buffer;
  /** The sections after `#data`, by name. */
  sections: Map<string, string>;
}

export function* html5libTests(folder: string): Generator<Html5libTest> {
  for (const file of readdirSync(folder).filter((name) => name.endsWith(".dat"))) {
    const tests = readFileSync(join(folder, file), "latin1")
      .split(/^#data\n/m)
      .slice(1);
    for (const [index, test] of tests.entries()) {
      const [data, ...rest] = test.split(
        /\n?^#(errors|new-errors|document-fragment|script-on|script-off|document|encoding)\n/m,
      );
      const sections = new Map<string, string>();
      for (let at = 0; at < rest.length; at += 2) sections.set(rest[at], rest[at + 1].trim());
      yield { name: `${file} ${index + 1}`, bytes: Buffer.from(data, "latin1"), sections };
    }
  }
}
