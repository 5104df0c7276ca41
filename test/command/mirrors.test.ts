/** Sites as wget mirrors them, and globs with the characters that real folders have. */

import { execFileSync } from "node:child_process";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { loadFilters } from "../../src/sources/listing/filters.js";
import { withSlashes } from "../../src/sources/listing/glob-syntax.js";
import { expandGlob } from "../../src/sources/listing/globs.js";
import { resolveInputs } from "../../src/sources/listing/inputs.js";
import { Listing } from "../../src/sources/listing/listing.js";
import { OutputNames } from "../../src/sources/listing/output-names.js";
import { startsAsHtml } from "../../src/sources/listing/page-sniffing.js";
import { InProcessProject } from "./in-process-project.js";
import { jsonLines, page } from "./project.js";

const under = (top, files) => Object.fromEntries(Object.entries(files).map(([name, text]) => [top + name, text]));

const PAGES = {
  "index.html": "index.txt",
  install: "install.txt",
  "index.html?x=1": "index.html?x=1.txt",
  "v1.2": "v1.2.txt",
  "view.php?page=2": "view.php?page=2.txt",
  "view.php?file=a.zip": "view.php?file=a.zip.txt",
  "view.php?file=a.md": "view.php?file=a.md.txt",
  "old.htm": "old.txt",
  "old.asp": "old.asp.txt",
};
const OTHERS = {
  "style.css?v=3": "body { color: red }",
  bundle: "document.write('<html>')",
  "app.js": page("a script"),
  "manifest.json": "{}",
  feed: '<?xml version="1.0"?><rss><title>Feed</title></rss>',
  "index.html.orig": page("a backup"),
  LICENSE: "",
};
const mirror = () =>
  new InProcessProject(
    under("site/", { ...OTHERS, ...Object.fromEntries(Object.keys(PAGES).map((name) => [name, page(name)])) }),
  );

describe.runIf(process.platform !== "win32")("a mirror", () => {
  test.each([[["site"]], [["site", "--include", "*"]], [["site/**"]]])("gives its pages only: %j", async (args) => {
    const project = mirror();
    execFileSync("mkfifo", [project.path("site/pipe")]);
    await project.extract(args);
    expect(project.tree()).toEqual(Object.fromEntries(Object.entries(PAGES).map(([name, out]) => [out, `${name}\n`])));
  });

  test("may hold a page named like standard input", async () => {
    const project = new InProcessProject({ "-": page("file") });
    await project.extract(["."], { input: page("pipe") });
    expect(project.tree()).toEqual({ "-.txt": "file\n" });
  });

  test("never gives an earlier output back", async () => {
    const project = new InProcessProject({ "site/view.php?page=2": page("&lt;html&gt; starts a page") });
    await project.extract(["site"], { out: "site/text" });
    await project.extract(["site", "--format", "jsonl"], { out: "site/parts" });
    expect(await project.extract(["site", "--include", "*"])).toMatchObject({ found: 1 });
  });

  test.each(["https://example.test/docs", "https://me:pw@example.test/docs/"])("has its URLs under %s", async (url) => {
    const names = ["a/b c#%.html", "a/view.php?page=2", "index.html"];
    const project = new InProcessProject(
      Object.fromEntries(names.map((name) => [`site/${name}`, page("<a href=x>x</a>")])),
    );
    const { stdout } = await project.run(["site", "--url", url, "--format", "jsonl", "--markdown", "--links"]);
    expect(jsonLines(stdout)).toMatchObject([
      { url: "https://example.test/docs/index.html", text: "[x](https://example.test/docs/x)" },
      { url: "https://example.test/docs/a/b%20c%23%25.html", text: "[x](https://example.test/docs/a/x)" },
      { url: "https://example.test/docs/a/view.php?page=2" },
    ]);
  });
});

test.each([
  ["a byte order mark and blank lines", "\ufeff\r\n <!DOCTYPE HTML PUBLIC>", true],
  ["UTF-16", Buffer.from("\ufeff<html>", "utf16le"), true],
  ["XHTML", '<?xml version="1.0"?>\n<!-- saved --><html xmlns="x">', true],
  ["gzip", gzipSync("<head>"), true],
  ["a long comment", `<!--${" ".repeat(4092)}`, true],
  ["SVG", "<!-- drawn --><svg>", false],
  ["PHP", "<?php echo '<html>';", false],
  ["another doctype", "<!DOCTYPE plist>", false],
])("first bytes with %s", async (_name, head, isHtml) => {
  expect(await startsAsHtml(Buffer.from(head))).toBe(isHtml);
});

async function outputsOf(project, { input = "in", include, exclude }) {
  const inputs = await resolveInputs({ inputs: [`${project.folder}/${input}`] });
  const names = new OutputNames({ extension: ".txt", mustDiffer: true, ignoresCase: false });
  const listing = new Listing({
    inputs,
    names,
    expandGlob,
    filters: await loadFilters(include, exclude),
  });
  const outputs = [];
  for await (const chunk of listing.chunks()) outputs.push(...chunk.map(({ output }) => output));
  return outputs;
}

test.each([
  [{ exclude: ["site (copy)"] }, "site copy/a.txt,site copy/b (1|2).txt"],
  [{ exclude: ["*(copy)*", "*(1|2)*"] }, "site copy/a.txt"],
  [{ include: ["site (copy)/*"] }, "site (copy)/a.txt"],
  [{ include: ["*[(]1*"] }, "site copy/b (1|2).txt"],
  [{ input: "in/site (copy)/**/*.html" }, "a.txt"],
  [{ input: "in/site \\(copy\\)/*.html" }, "a.txt"],
  [{ input: "in/*(copy)/a.html" }, "site (copy)/a.txt"],
  [{ input: "in/{site (copy),none}/a.html" }, "site (copy)/a.txt"],
  [{ input: "in/*/b (1|2).html" }, "site copy/b (1|2).txt"],
])("parentheses are literal in %j", async (given, outputs) => {
  const names = ["site (copy)/a.html", "site copy/a.html", "site copy/b (1|2).html"];
  const project = new InProcessProject(Object.fromEntries(names.map((name) => [`in/${name}`, page(name)])));
  expect((await outputsOf(project, given)).join()).toBe(outputs);
});

test("a glob matches a name that is stored decomposed, and has backslashes on Windows", async () => {
  const project = new InProcessProject({ "in/cafe\u0301/a.html": page(0), "in/b.html": page(1) });
  expect(await outputsOf(project, { exclude: ["caf\u00e9"] })).toEqual(["b.txt"]);
  expect(withSlashes("C:\\site\\**\\*.html", "\\")).toBe("C:/site/**/*.html");
});
