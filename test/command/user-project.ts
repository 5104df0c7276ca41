/** A folder like that of a user who has installed the package, in which to run what the manual says. */

import { execFile } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { response } from "../archive-builders.js";
import { COMMAND, Project, ROOT } from "./project.js";

export const read = (name) => readFileSync(join(ROOT, name), "utf8");
export const blocksOf = (name, language) =>
  [...read(name).matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, "gms"))].map(([, code]) => code);

export function userProject() {
  const page = read("examples/pages/index.html");
  const project = new Project({ "page.html": page, "crawl/a.warc": response(page) });
  cpSync(join(ROOT, "examples/pages"), project.path("html"), { recursive: true });
  mkdirSync(project.path("node_modules/.bin"), { recursive: true });
  symlinkSync(ROOT, project.path("node_modules/corpus-extract"));
  symlinkSync(COMMAND, project.path("node_modules/.bin/corpus-extract"));
  symlinkSync(join(ROOT, "test/duckdb-command.mjs"), project.path("node_modules/.bin/duckdb"));
  const env = {
    ...process.env,
    PATH: `${project.path("node_modules/.bin")}:${dirname(process.execPath)}:${process.env.PATH}`,
  };
  const shell = (script) =>
    new Promise((resolve) => {
      execFile("bash", ["-eo", "pipefail", "-c", script], { cwd: project.folder, env }, (error, stdout, stderr) =>
        resolve({ status: error?.code ?? 0, stdout, stderr }),
      );
    });
  return { project, shell };
}
