/** Keeps the manual's source in order: its links, the files and scripts that it names, and its tables. */

import { existsSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { COMMAND_FLAGS, CORPUS_FLAGS, flagName } from "../src/options/flags.js";
import { ROOT } from "./command/project.js";
import { read } from "./command/user-project.js";

const DOCS = readdirSync(join(ROOT, "docs"))
  .filter((name) => name.endsWith(".md"))
  .map((name) => `docs/${name}`);
const { scripts, version } = JSON.parse(read("package.json"));

const allOf = (pattern, text) => [...text.matchAll(pattern)].map(([, found]) => found);
const proseOf = (page) => read(page).replace(/^(`{3,}).*?^\1/gms, "");

/** As GitHub makes them. */
const anchorsOf = (page) =>
  allOf(/^#+ (.*)/gm, proseOf(page)).map((heading) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\d _-]/gu, "")
      .replaceAll(" ", "-"),
  );

describe.each(["README.md", "CHANGELOG.md", ...DOCS])("%s", (page) => {
  test("has no dead link or anchor", () => {
    const isDead = (link) => {
      const [path, anchor] = link.split("#");
      const target = path === "" ? page : join(dirname(page), path);
      return !existsSync(join(ROOT, target)) || (anchor !== undefined && !anchorsOf(target).includes(anchor));
    };
    const links = allOf(/\]\((?!https?:)([^)]+)/g, proseOf(page).replace(/`[^`\n]*`/g, ""));
    expect(links.filter(isDead)).toEqual([]);
  });

  test("names only files and scripts that exist", () => {
    const paths = allOf(/`((?:src|test|bench|training|examples|\.ci)\/[\w./-]+)`/g, read(page));
    expect(paths.filter((path) => !existsSync(join(ROOT, path)))).toEqual([]);
    expect(allOf(/npm run ([\w:-]+)/g, read(page)).filter((name) => !(name in scripts))).toEqual([]);
  });

  test("has no padded table", () => {
    expect(allOf(/^(\|.*(?: {2}\||\| {2}|-{5}).*)/gm, proseOf(page))).toEqual([]);
  });
});

test("the README lists every page, and it and the changelog name this version", () => {
  const table = read("README.md").split("## Manual")[1];
  expect(DOCS.filter((page) => !table.includes(`](${page})`))).toEqual([]);
  expect(read("README.md")).toContain(`corpus-extract-${version}.tgz`);
  expect(read("CHANGELOG.md")).toContain(`\n## ${version}\n`);
});

test("the command's page has a row for every flag", () => {
  const flags = Object.keys({ ...CORPUS_FLAGS, ...COMMAND_FLAGS }).map(flagName);
  const rows = allOf(/^\| (`--.*?) \| /gm, read("docs/command.md")).join();
  expect(flags.filter((flag) => !rows.includes(`\`${flag}`))).toEqual([]);
});
