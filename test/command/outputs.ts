/** Reads an output folder of any format back, with readers that share no code with the sinks. */

import { statSync } from "node:fs";
import { readRecords } from "../duckdb.js";

export const FORMATS = ["txt", "jsonl", "parquet"];

export async function recordsIn(project, format, out = "out") {
  const names = Object.keys(project.tree(out, "hex")).filter((name) => name.includes(`.${format}`));
  if (format === "txt") return names.map((id) => ({ id, text: project.read(`${out}/${id}`).trimEnd() }));
  if (names.every((name) => name.endsWith(".jsonl"))) return names.flatMap((name) => project.lines(`${out}/${name}`));
  return readRecords(project.path(`${out}/part-*${names[0].slice(names[0].indexOf("."))}`));
}

/** Every document's text, in sorted order, so that one that is doubled shows. */
export async function textsIn(project, format, out = "out") {
  return (await recordsIn(project, format, out)).map(({ text }) => text).sort();
}

/** Differs if any output has been written again, even with the same bytes. */
export function fileIdentities(project, out = "out") {
  return Object.keys(project.tree(out, "hex")).map((name) => {
    const { ino, mtimeMs } = statSync(project.path(`${out}/${name}`));
    return `${name} ${ino} ${mtimeMs}`;
  });
}
