/** A program that makes only the page calls can be bundled, and runs with nothing beside it. */

import { execFileSync } from "node:child_process";
import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { build } from "esbuild";
import { expect, test } from "vitest";

const folder = mkdtempSync(join(tmpdir(), "bundling-"));

/** Each call loads something on first use: the model, selectors, an encoding, or the detectors. */
const PROGRAM = `
  import { createExtractStream, extractDocument, htmlToText } from "corpus-extract";
  const prose = "The sea came back to the old harbour this morning, after the council had opened the gates.";
  const { language, headline } = extractDocument("<h1>Tides &amp; more</h1><p>" + prose, { mainContent: true, minhash: true });
  console.log(language, headline, htmlToText(Buffer.from("<b>x</b><p>caf\\xe9 cr\\xe8me", "latin1"), { drop: "b" }));
  createExtractStream({ markdown: true }).end("<h1>Tides").pipe(process.stdout);`;

test.each([
  ["cjs", "app.cjs"],
  ["esm", "app.mjs"],
])("as %s", async (format, name) => {
  const outfile = join(folder, name);
  const stdin = { contents: PROGRAM, resolveDir: join(import.meta.dirname, "..") };
  const { warnings } = await build({ stdin, bundle: true, platform: "node", format, outfile });
  expect(warnings).toEqual([]);
  expect(execFileSync(process.execPath, [outfile], { cwd: folder, encoding: "utf8" })).toBe(
    "en Tides & more café crème\n# Tides",
  );
});
