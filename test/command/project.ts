/** A scratch folder in which the built command runs. */

import { spawn } from "node:child_process";
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect, onTestFinished } from "vitest";

export const ROOT = join(import.meta.dirname, "../..");
export const COMMAND = join(ROOT, "dist/command.cjs");

/** A run that sets a time limit gets a pool, however small it is. */
export const POOL = ["--timeout", "100"];

export const page = (text) => `<!doctype html><title>t</title><p>${text}`;

export const jsonLines = (text) => text.split("\n").filter(Boolean).map(JSON.parse);

/** Pages in a few folders, each with its own name as its text. */
export function manyPages(count, top = "in") {
  const names = Array.from({ length: count }, (_, number) => `${top}/d${number % 7}/p${number}.html`);
  return Object.fromEntries(names.map((name) => [name, page(name)]));
}

export class Project {
  folder = mkdtempSync(join(tmpdir(), "project-"));

  constructor(files = {}) {
    onTestFinished(() => rmSync(this.folder, { recursive: true }));
    this.write(files);
  }

  path = (name) => join(this.folder, name);
  has = (name) => existsSync(this.path(name));
  read = (name) => readFileSync(this.path(name), "utf8");
  remove = (name) => rmSync(this.path(name), { recursive: true });
  lines = (name) => (this.has(name) ? jsonLines(this.read(name)) : []);
  errors = (out = "out") => this.lines(`${out}/_errors.jsonl`);

  write(files) {
    for (const [name, content] of Object.entries(files)) {
      mkdirSync(dirname(this.path(name)), { recursive: true });
      writeFileSync(this.path(name), content);
    }
  }

  start(args, { faults, input, staysOpen = false, cwd = "" } = {}) {
    const hook = faults ? ["--require", join(import.meta.dirname, "faults.cjs")] : [];
    const env = { ...process.env, FAULTS: JSON.stringify(faults) };
    const child = spawn(process.execPath, [...hook, COMMAND, ...args], { cwd: this.path(cwd), env });
    onTestFinished(() => void child.kill("SIGKILL"));
    const [stdout, stderr] = [[], []];
    child.stdout.on("data", (chunk) => stdout.push(chunk));
    child.stderr.on("data", (chunk) => stderr.push(chunk));
    child.stdin.on("error", () => {})[staysOpen ? "write" : "end"](input);
    const ended = new Promise((resolve) => {
      child.on("close", (status, signal) =>
        resolve({ status: status ?? signal, stdout: `${Buffer.concat(stdout)}`, stderr: `${Buffer.concat(stderr)}` }),
      );
    });
    return { child, ended };
  }

  run = (args, options?) => this.start(args, options).ended;

  /** Runs into `out`, expects the status, and returns the report's counts. */
  async extract(args, { status = 0, out = "out", ...options } = {}) {
    const result = await this.run([...args, "--out", out], options);
    expect(result.status, result.stderr).toBe(status);
    return this.report(out).documents;
  }

  /** Every report that a test reads must add up. */
  report(out = "out") {
    const report = JSON.parse(this.read(`${out}/_report.json`));
    const { found, ...outcomes } = report.documents;
    expect(Object.values(outcomes).reduce((sum, count) => sum + count)).toBe(found);
    return report;
  }

  /** The content of every file but the report, the logs and the state, by its name. */
  tree(out = "out", encoding = "utf8") {
    const names = this.has(out) ? readdirSync(this.path(out), { recursive: true }).sort() : [];
    const files = names.filter(
      (name) =>
        !/^(\.corpus-extract|\.huggingface\.yaml|_report\.json|_errors\.jsonl|_(notices|changes|filtered)\.ndjson)(\/|$)/.test(
          name,
        ),
    );
    const outputs = files.filter((name) => statSync(this.path(`${out}/${name}`)).isFile());
    return Object.fromEntries(outputs.map((name) => [name, readFileSync(this.path(`${out}/${name}`), encoding)]));
  }
}
