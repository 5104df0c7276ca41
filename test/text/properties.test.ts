import { isUtf8 } from "node:buffer";
import fc from "fast-check";
import { expect, test } from "vitest";
import { extractorFor, textOf, textsByFeeding } from "./feeding.js";
import { tagSoup, text, textOptions } from "./tag-soup.js";

// A long fuzz: FUZZ_RUNS=1000000 FUZZ_SEED=7 npx vitest run test/text/properties
const settings = { seed: Number(process.env.FUZZ_SEED ?? 1), numRuns: Number(process.env.FUZZ_RUNS ?? 1000) };
const timeout = settings.numRuns * 40;

function expectOneText(page, options, seed) {
  const texts = textsByFeeding(page, options, seed);
  for (const [feeding, actual] of Object.entries(texts)) expect(actual, feeding).toBe(texts["whole, webassembly"]);
  expect(isUtf8(extractorFor(options).extract(page))).toBe(true);
}

test("tag soup gives the same valid UTF-8 in any chunks, on both targets", { timeout }, () => {
  fc.assert(
    fc.property(tagSoup, textOptions, fc.nat(), (html, options, seed) =>
      expectOneText(Buffer.from(html), options, seed),
    ),
    settings,
  );
});

test("so does soup with bytes that are not UTF-8, under any label", { timeout }, () => {
  const label = fc.constantFrom(
    "",
    "\ufeff",
    ...["utf-8", "latin1", "sjis", "utf-16", "iso-2022-jp"].map((name) => `<meta charset=${name}>`),
  );
  const piece = fc.oneof(tagSoup.map(Buffer.from), fc.uint8Array({ maxLength: 4 }), label.map(Buffer.from));
  fc.assert(
    fc.property(label, fc.array(piece, { maxLength: 4 }), fc.nat(), (start, pieces, seed) =>
      expectOneText(Buffer.concat([Buffer.from(start), ...pieces]), {}, seed),
    ),
    { ...settings, numRuns: settings.numRuns / 5 },
  );
});

test("the content of a pre comes back exact, however it is marked up", { timeout }, () => {
  const piece = fc.oneof(text, fc.constantFrom("<", "&", "&amp;", "</pre>")).filter((part) => !/[\r\0]/.test(part));
  const wrapper = fc.constantFrom("@", "@", "<b>@</b>", '<span class="k">@</span>', "<code>@</code>", "@<!-- c -->");
  const before = fc.constantFrom("<p>x", "x ", "<ul><li>x", "<table><tr><td>x<td>", "<h1>x</h1>\n");
  fc.assert(
    fc.property(
      before,
      fc.array(fc.tuple(piece, wrapper), { minLength: 1 }),
      fc.constantFrom("\n", "\r\n", "<br>"),
      (start, pieces, newline) => {
        const escaped = (part) => part.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll("\n", newline);
        const markup = pieces.map(([part, wrap]) => wrap.replace("@", () => escaped(part))).join("");
        const code = pieces.map(([part]) => part).join("");
        expect(textOf(`${start}<pre>\n${markup}</pre>y`)).toBe(`x\n${code.replace(/\n$/, "")}\ny`);
      },
    ),
    settings,
  );
});
