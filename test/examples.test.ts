/** Runs the examples of the README, the manual and examples/, as a user who has installed the package would. */

import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { htmlToText } from "../dist/src/index.js";
import { ROOT } from "./command/project.js";
import { blocksOf, userProject } from "./command/user-project.js";

test.each(["README.md", "docs/command.md", "docs/filters.md", "docs/metadata.md", "docs/nightly-jobs.md"])(
  "the commands in %s succeed",
  async (name) => {
    const { shell } = userProject();
    const scripts = blocksOf(name, "sh").filter((script) => !script.startsWith("npm"));
    expect(scripts).not.toEqual([]);
    for (const script of scripts) {
      const local = script.replaceAll("https://example.com", "http://127.0.0.1");
      expect(await shell(local), script).toMatchObject({ status: 0 });
    }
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
  project.write({ "html/cut.warc": "WARC/1.0\r\nWARC-Type: response\r\nContent-Length: 99\r\n\r\nHTTP" });
  expect(await night("MAX_FAILED_PERCENT=50")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("An archive"),
  });
  project.remove("html");
  expect(await night()).toMatchObject({ status: 2 });
});
