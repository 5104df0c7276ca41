/** Reads a state of format 1, which has a folder for each shard. */

import { rmSync } from "node:fs";
import { resolve } from "node:path";
import { givenOptions, textFingerprintOf } from "../../options/fingerprint.js";
import type { Settings } from "../../options/settings.js";
import type { Report } from "../../report/report.js";
import {
  type ManifestEntry,
  manifestName,
  type OutputNote,
  type Receipt,
  type SourceNote,
} from "../../sinks/receipt.js";
import { JsonLog } from "../../storage/json-log.js";
import { statusOf } from "../../storage/local-file.js";
import { stampOf } from "../../storage/output-files.js";
import { absolutePath, splitPath, tidyPath } from "../../storage/paths.js";
import { hexHash } from "../../storage/string-hash.js";
import { type FormerSource, formerCurrentFolder, formerHome } from "./former-places.js";
import type { JournalKind } from "./journal.js";
import type { EarlierReceipts } from "./receipts-folder.js";
import { relocator, type Whereabouts } from "./source-paths.js";

interface TextReceipt {
  output: string;
  source?: string;
  device?: number;
  /** Ends in the source's stamp. */
  made?: string;
  /** Missing for an archive. */
  stamp?: string;
}

interface PartReceipt {
  output: string;
  fingerprint: string;
  parts: [name: string, stamp: string][];
  members: { path: string; device: number; stamp: string; found: number }[];
}

export interface Format1State {
  state: string;
  shardFolders: string[];
  whereabouts: Whereabouts;
  /** Of the run that migrates it. */
  settings: Settings;
  /** That of the last run, unless it was killed. */
  report: Report | undefined;
}

/** The most sources that are looked for on the disk, to tell where things were. */
const MOST_SAMPLED = 200;

/** The text has changed since, so every source is due to be read again. */
const TO_READ_AGAIN = { made: "", isPartial: true };

export function migratedReceipts(old: Format1State): EarlierReceipts {
  const { state, whereabouts, report } = old;
  return function* (kind, folder) {
    const sample = sampleOf(old, kind);
    const base = formerCurrentFolder(sample, String(report?.options.out ?? "/"), whereabouts);
    const placed = sample.map(({ path, made }) => ({ path: absolutePath(resolve(base, path)), made }));
    const relocate = relocator(formerHome(placed, splitPath(state)[1], whereabouts), whereabouts);
    for (const receipt of kind === "texts" ? texts(old, folder) : parts(old, base))
      yield relocate?.(receipt) ?? receipt;
  };
}

/** Some of the sources, evenly spread. */
function sampleOf(old: Format1State, kind: JournalKind): FormerSource[] {
  let sample: FormerSource[] = [];
  let [count, step] = [0, 1];
  for (const line of linesOf<TextReceipt | PartReceipt>(old, `${kind}.jsonl`)) {
    const sources = "members" in line ? line.members : [{ path: line.source, stamp: line.made }];
    for (const { path, stamp = "" } of sources) if (path && count++ % step === 0) sample.push({ path, made: stamp });
    for (; sample.length > MOST_SAMPLED; step *= 2) sample = sample.filter((_, index) => index % 2 === 0);
  }
  return sample;
}

export function removeFormat1({ state, shardFolders }: Format1State): void {
  const journals = shardFolders.flatMap((folder) => [`${folder}/texts.jsonl`, `${folder}/parts.jsonl`]);
  for (const path of [...journals, `${state}/manifests`]) rmSync(path, { recursive: true, force: true });
}

/** Every line of every shard, oldest first, so that a group's last line still counts. */
function* linesOf<Line>({ shardFolders }: Format1State, name: string): Generator<Line> {
  const timeOf = (path: string): number => statusOf(path)?.mtimeMs ?? 0;
  const paths = shardFolders.map((folder) => `${folder}/${name}`).sort((one, other) => timeOf(one) - timeOf(other));
  for (const path of paths) yield* new JsonLog<Line>(path).entries();
}

/** A file that is older than its stamp is the earlier output, whose replacement was cut off. */
function outputNote(home: string, name: string, stamp: string): OutputNote | undefined {
  const stats = statusOf(`${home}/${name}`);
  return stats && { name, stamp: stats.ctimeMs * 1000 + 1 < Number(stamp.split(" ")[1]) ? stampOf(stats) : stamp };
}

function* texts(old: Format1State, folder: string): Generator<Receipt> {
  const { home } = old.whereabouts;
  for (const { output: group, source, device, stamp } of linesOf<TextReceipt>(old, "texts.jsonl")) {
    if (source === undefined) continue;
    const listed = new JsonLog<[string, string]>(`${old.state}/manifests/${hexHash(group)}.jsonl`);
    const written = stamp === undefined ? [...listed.entries()] : [[group, stamp]];
    const outputs = written.flatMap(([name, stamp]) => outputNote(home, name, stamp) ?? []);
    if (outputs.length === 0) continue;
    const path = absolutePath(source);
    const below = `/${path.split("/").slice(-group.split("/").length).join("/")}`.length;
    const note = { path, name: path, below, device, found: outputs.length, written: outputs.length, ...TO_READ_AGAIN };
    if (stamp !== undefined) {
      yield { group, sources: [note], outputs };
      continue;
    }
    // The name of a record's or a line's file is its key. That of a member has lost its extension.
    const keyOf = ({ name }: OutputNote): string => name.slice(group.length + 1).replace(/^([\d+]+)\.(txt|md)$/, "$1");
    const entries = outputs.map((output) => ({ made: "", output, key: keyOf(output) }));
    new JsonLog<ManifestEntry>(`${folder}/${manifestName(group)}`).replace(entries, `${folder}/manifest`);
    yield { group, sources: [note], outputs: [], hasManifest: true };
  }
}

/** Members are spelled from `base`. */
function* parts(old: Format1State, base: string): Generator<Receipt> {
  const { home } = old.whereabouts;
  const given = old.report?.options.format === "txt" ? undefined : old.report?.options;
  let options = given && textFingerprintOf(given);
  for (const receipt of linesOf<PartReceipt>(old, "parts.jsonl")) {
    const outputs = receipt.parts.flatMap(([name, stamp]) => outputNote(home, name, stamp) ?? []);
    const sources = receipt.members.map(({ path: name, device, found }): SourceNote => {
      const path = absolutePath(resolve(base, name));
      return { path, name, below: splitPath(path)[1].length + 1, device, found, written: found, ...TO_READ_AGAIN };
    });
    if (outputs.length === 0 || sources.length === 0) continue;
    options ??= optionsBehind(receipt.fingerprint, sources[0], old.settings);
    yield { group: receipt.output, options: options ?? "unknown", sources, outputs };
  }
}

/**
 * A killed run leaves no report, and only a hash of its options and the places of its inputs. This run's options and the
 * defaults are tried against it, with this run's folders, a list, and each folder above a source.
 */
function optionsBehind(fingerprint: string, { name, path }: SourceNote, settings: Settings): string | undefined {
  const above = (file: string): string[] => [...file.matchAll(/\//g)].map(({ index }) => file.slice(0, index) || "/");
  const places = [
    [settings.inputs.map(tidyPath).sort(), false],
    [[], false],
    ...["", ...above(name)].map((folder) => [[folder], false]),
    ...above(path).map((folder) => [[], folder]),
  ];
  const { htmlField, format, compress } = settings;
  const page = [settings.page, {}].find((page) => {
    const start = ["0.1.0", givenOptions({ ...page }), htmlField, format, compress];
    return places.some((place) => hexHash(JSON.stringify([...start, place])) === fingerprint);
  });
  return page && textFingerprintOf({ ...page, compress });
}
