/** Runs the examples of the README, the manual and examples/, as a user who has installed the package would. */

import { existsSync, readdirSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { htmlToText } from "../dist/src/index.js";
import { COMMAND_FLAGS, CORPUS_FLAGS, flagName } from "../src/options/flags.js";
import { ROOT } from "./command/project.js";
import { blocksOf, read, userProject } from "./command/user-project.js";

test.each(["README.md", "docs/command.md", "docs/filters.md", "docs/nightly-jobs.md"])(
  "the commands in %s succeed",
  async (name) => {
    const { shell } = userProject();
    const scripts = blocksOf(name, "sh").filter((script) => !script.startsWith("npm"));
    expect(scripts).not.toEqual([]);
    for (const script of scripts) expect(await shell(script)).toMatchObject({ status: 0 });
  },
);

test.each(["README.md", "docs/library.md"])("the code in %s prints what its comments say", async (name) => {
  const { project, shell } = userProject();
  expect.hasAssertions();
  for (const code of blocksOf(name, "js")) {
    project.write({ "example.mjs": code });
    const expected = [...code.matchAll(/; \/\/ (.*)/g)].map(([, line]) => line.replaceAll("\\n", "\n"));
    const { stdout, stderr } = await shell("node example.mjs");
    expect(stdout.trimEnd(), stderr).toBe(expected.join("\n"));
  }
});

test("the README's first command extracts the example pages, and its before gives its after", async () => {
  const { project, shell } = userProject();
  for (const name of ["dist", "examples"]) symlinkSync(join(ROOT, name), project.path(name));
  await shell(blocksOf("README.md", "sh")[0].replace("npm ci && ", ""));
  expect(project.report("txt").documents).toMatchObject({ found: 5, written: 5 });
  expect(project.read("txt/news/shiomi.txt")).toBe("潮見表\n今日の満潮は午前六時十二分です。\n");
  expect(`${htmlToText(blocksOf("README.md", "html")[0])}\n`).toBe(blocksOf("README.md", "text")[0]);
});

test("the nightly script passes a good night and fails a bad one", async () => {
  const { project, shell } = userProject();
  const night = (variables = "") => shell(`${variables} bash '${ROOT}/examples/nightly.sh' html txt`);
  expect(await night()).toMatchObject({ status: 0, stdout: "5 found, 5 extracted, 0 unchanged, 0 failed, 0 pruned\n" });
  project.remove("html/index.html");
  project.write({ "html/bad.html.gz": Buffer.from([0x1f, 0x8b, 8]) });
  expect(await night()).toMatchObject({ status: 1, stdout: "5 found, 0 extracted, 4 unchanged, 1 failed, 1 pruned\n" });
  expect(await night("MAX_FAILED_PERCENT=25")).toMatchObject({ status: 0 });
  project.remove("html");
  expect(await night()).toMatchObject({ status: 2 });
});

test("the manual names every flag, and its links lead somewhere", () => {
  const flags = Object.keys({ ...CORPUS_FLAGS, ...COMMAND_FLAGS }).map(flagName);
  expect(flags.filter((flag) => !read("docs/command.md").includes(`\`${flag}`))).toEqual([]);
  const pages = ["README.md", ...readdirSync(join(ROOT, "docs")).map((name) => `docs/${name}`)];
  const links = pages.flatMap((name) => {
    const prose = read(name).replace(/^(`{3,}).*?^\1|`[^`\n]*`/gms, "");
    return [...prose.matchAll(/\]\((?!https?:)([^)#]+)/g)].map(([, target]) => join(dirname(name), target));
  });
  expect(links.filter((target) => !existsSync(join(ROOT, target)))).toEqual([]);
});
