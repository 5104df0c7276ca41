/** How a group's staged parts take the place of its old ones, so that a kill at any point loses no record. */

import { writing } from "../storage/output-error.js";
import { flushFile, haveSameBytes, removeFile, stampAt } from "../storage/output-files.js";
import { moveFile } from "../storage/staged-file.js";
import { partName, partNamed } from "./formats.js";
import type { OutputNote } from "./receipt.js";

export interface GroupParts {
  out: string;
  group: string;
  extension: string;
  /** The names of the parts that are to be replaced, and of those that stay. Some of the latter may not exist. */
  old: string[];
  staying: string[];
  /** Paths. A range that gave no record has no file. */
  staged: string[];
}

export class PartExchange {
  /** The group's parts once the exchange has been made. */
  readonly outputs: OutputNote[] = [];
  private readonly names = new Map<string, string>();
  private readonly moves: string[] = [];
  private readonly outdated: string[];

  constructor(private readonly parts: GroupParts) {
    const { out, group, extension, old, staying } = parts;
    const staged = parts.staged.filter((path) => stampAt(path) !== undefined);
    const alike = old.filter((name) => name.endsWith(extension));
    // A lone part takes the place of a lone one. Of several, none may take an old one's before all are there.
    const lone = staged.length === 1 && old.length === 1 ? alike[0] : undefined;
    let next = [...old, ...staying].reduce((most, name) => Math.max(most, partNamed(name)?.index ?? 0), -1) + 1;
    for (const name of staying) this.addOutput(name, `${out}/${name}`);
    for (const path of staged) {
      const same = alike.find((name) => haveSameBytes(path, `${out}/${name}`));
      const name = same ?? lone ?? partName(group, next++, extension);
      this.names.set(path, name);
      this.addOutput(name, same ? `${out}/${same}` : path);
      if (!same) this.moves.push(path);
    }
    const taken = new Set(this.names.values());
    this.outdated = old.filter((name) => !taken.has(name));
  }

  /** Whether no id is in two parts at any moment. */
  get isAtomic(): boolean {
    return this.outdated.length === 0 && (this.moves.length <= 1 || this.parts.old.length === 0);
  }

  nameOf(staged: string): string {
    return this.names.get(staged) as string;
  }

  make(): void {
    const { out, old } = this.parts;
    // Records that are carried over may have no source to be made from again after a power cut.
    if (old.length > 0) for (const path of this.moves) writing(`${out}/${this.nameOf(path)}`, () => flushFile(path));
    for (const path of this.moves) {
      const destination = `${out}/${this.nameOf(path)}`;
      writing(destination, () => moveFile(path, destination));
    }
    for (const name of this.outdated) removeFile(out, name);
  }

  private addOutput(name: string, path: string): void {
    const stamp = stampAt(path);
    if (stamp !== undefined) this.outputs.push({ name, stamp });
  }
}
