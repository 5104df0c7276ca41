/**
 * Random nights against a plain map from each document to its latest good text. `NIGHTS_SEEDS=1-200` runs it long.
 *
 * A run that is cut off, or does one shard, may or may not have reached a document, so the map holds every text that is
 * possible. A run that ends narrows that to one.
 */

import { cpSync, renameSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { zipOf } from "../archive-builders.js";
import { seededRandom } from "../seeded-random.js";
import { FORMATS, recordsIn } from "./outputs.js";
import { POOL, Project } from "./project.js";

const [FIRST_SEED, LAST_SEED] = (process.env.NIGHTS_SEEDS ?? "1-1").split("-").map(Number);
const NIGHTS = 12;
const PAGES = ["a/1.html", "a/2.html", "a/3.html", "b/4.html", "b/5.html"];
const ARCHIVES = ["a/small.zip", "b/large.zip"];
const MEMBERS = ["u", "v", "w", "x", "y", "z"];
/** Members of this size make an archive that is read in ranges. */
const PADDING = `<!--${"x".repeat(1_500_000)}-->`;
const ABSENT = "absent";

function randomSource(seed) {
  const random = seededRandom(seed);
  const below = (count) => Math.floor(random() * count);
  return { below, oneIn: (count) => below(count) === 0, pick: (items) => items[below(items.length)] };
}

class World {
  project = new Project({ "0/c/stays.html": "stays.html 0" });
  home = "0";
  /** By file: its documents' texts by their names, and how it is broken, if it is. */
  files = new Map([["stays.html", { texts: new Map([["stays.html", "stays.html 0"]]), fault: undefined }]]);
  possible = new Map();
  version = 0;

  constructor(readonly random) {}

  edit(file) {
    const { random, project } = this;
    const path = `${this.home}/c/${file}`;
    if (this.files.has(file) && random.oneIn(4)) {
      project.remove(path);
      this.files.delete(file);
      return;
    }
    const isArchive = ARCHIVES.includes(file);
    const texts = new Map();
    for (const name of isArchive ? MEMBERS.map((member) => `${file}#${member}`) : [file]) {
      if (isArchive && name !== `${file}#u` && random.oneIn(4)) continue;
      const earlier = this.files.get(file)?.texts.get(name);
      texts.set(name, earlier && !random.oneIn(3) ? earlier : `${name} ${++this.version}`);
    }
    const fault = random.oneIn(4)
      ? random.pick(isArchive ? ["emptied", "corrupt"] : ["binary", "unreadable"])
      : undefined;
    this.files.set(file, { texts, fault });
    if (!isArchive) return project.write({ [path]: fault === "binary" ? "%PDF-1.7\n" : texts.get(file) });
    const padding = file.includes("large") ? PADDING : "";
    const bytes = zipOf([...texts].map(([name, text]) => [`${name.at(-1)}.html`, text + padding, { method: 0 }]));
    // That spoils the first member's checksum.
    if (fault === "corrupt") bytes[bytes.indexOf(`${file}#u`)] ^= 1;
    project.write({ [path]: fault === "emptied" ? "" : bytes });
  }

  move() {
    const [from, to] = [this.home, `${this.home}+`].map(this.project.path);
    if (this.random.oneIn(2)) renameSync(from, to);
    else cpSync(from, to, { recursive: true });
    this.home += "+";
  }

  /** What a run that ends makes of each document that it has a say in. */
  outcomes(isGiven, isPruned) {
    const outcomes = new Map();
    for (const name of this.possible.keys()) {
      const [file] = name.split("#");
      const source = this.files.get(file);
      if (source ? isGiven(file) && !source.fault : isPruned(file)) outcomes.set(name, ABSENT);
    }
    for (const [file, { texts, fault }] of this.files) {
      if (!isGiven(file) || (fault && fault !== "corrupt")) continue;
      for (const [name, text] of texts) if (!(fault && name.endsWith("#u"))) outcomes.set(name, text);
    }
    return outcomes;
  }

  async night(format) {
    const { random, project, home } = this;
    const subset = random.oneIn(3) ? random.pick(["a", "b"]) : "";
    // Text files are named from their input folder, so only parts can be given another.
    const isNarrowed =
      subset !== "" &&
      format !== "txt" &&
      project.has(`${home}/c/${subset}`) &&
      [...this.files.keys()].some((file) => file.startsWith(`${subset}/`)) &&
      random.oneIn(2);
    const input = `${random.pick([home, `./${home}`, project.path(home)])}/c${isNarrowed ? `/${subset}` : ""}`;
    const prunes = random.oneIn(2);
    const args = [input, "--out", `${home}/out`, "--format", format, "--include", "*.{html,zip}"];
    if (subset && !isNarrowed) args.push("--exclude", subset === "a" ? "b" : "a");
    if (prunes) args.push("--prune");
    if (!random.oneIn(4)) args.push("--resume");
    if (random.oneIn(4)) args.push(...POOL);
    const isGiven = (file) => file.startsWith(subset) || (!isNarrowed && file === "stays.html");
    const outcomes = this.outcomes(isGiven, (file) => prunes && (!isNarrowed || isGiven(file)));

    const faults = [...this.files].flatMap(([file, { fault }]) =>
      fault === "unreadable" ? { call: "openSync", match: file, effect: "EIO" } : [],
    );
    const effect = random.oneIn(3) ? random.pick(["SIGKILL", "SIGKILL", "SIGTERM", "ENOSPC"]) : undefined;
    const call = effect === "ENOSPC" ? "writeSync" : random.pick(["writeSync", "renameSync", "rmSync"]);
    if (effect) faults.push({ call, effect, skip: random.below(call === "renameSync" ? 4 : 12) });
    const count = random.pick([1, 1, 2, 3]);
    const shards = [...Array(count).keys()].slice(random.oneIn(4) ? count - 1 : 0);
    const runs = await Promise.all(
      shards.map((index) => project.run([...args, "--shard", `${index}/${count}`], { faults })),
    );
    const story = `${args.join(" ")}, shards ${shards} of ${count}, ${JSON.stringify(faults)}: ${JSON.stringify(runs)}`;
    const allowed = [0, 1, ...{ SIGKILL: ["SIGKILL"], SIGTERM: [143, "SIGTERM"], ENOSPC: [2], undefined: [] }[effect]];
    for (const { status, stderr } of runs) {
      expect(allowed, story).toContain(status);
      expect(stderr, story).not.toContain("--overwrite");
    }
    const hasEnded = shards.length === count && runs.every(({ status }) => status === 0 || status === 1);
    for (const [name, text] of outcomes) {
      this.possible.set(name, new Set(hasEnded ? [text] : [...(this.possible.get(name) ?? [ABSENT]), text]));
    }
    return { story, hasEnded };
  }
}

describe.each(FORMATS)("%s", (format) => {
  const seeds = Array.from({ length: LAST_SEED - FIRST_SEED + 1 }, (_, index) => FIRST_SEED + index);

  test.each(seeds)("holds each source's latest good text on every night of seed %i", async (seed) => {
    const world = new World(randomSource(seed * FORMATS.length + FORMATS.indexOf(format)));
    const { random, project, possible } = world;
    const stories = [];
    for (let night = 0; night < NIGHTS; night++) {
      for (const file of [...PAGES, ...ARCHIVES]) if (night === 0 || random.oneIn(3)) world.edit(file);
      if (random.oneIn(6)) world.move();
      const { story, hasEnded } = await world.night(format);
      stories.push(story);
      const texts = (await recordsIn(project, format, `${world.home}/out`)).map(({ text }) => text);
      const nameOf = (text) => text.split(" ")[0];
      const wrong = [...new Set([...possible.keys(), ...texts.map(nameOf)])].flatMap((name) => {
        const found = texts.filter((text) => nameOf(text) === name);
        const isRight = (found.length > 0 ? found : [ABSENT]).every((text) => possible.get(name)?.has(text));
        return isRight && !(hasEnded && found.length > 1)
          ? []
          : `${name} is [${found}], not one of [${[...(possible.get(name) ?? [])]}]`;
      });
      expect(wrong, stories.slice(-3).join("\n\n")).toEqual([]);
    }
  });
});
