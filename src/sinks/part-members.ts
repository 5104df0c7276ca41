/** The sources of a group of parts, and what this run makes of each. */

import { readablePath } from "../storage/file-names.js";
import type { SourceNote } from "./receipt.js";

export interface PartMember {
  /** What the receipt is to say of it. */
  note: SourceNote;
  /**
   * What becomes of its old records that have no new one. `unread` and `partial`: they are carried over. `whole`: a good
   * read no longer gave them. `gone`: they are pruned.
   */
  state: "unread" | "partial" | "whole" | "gone";
  /** Its old records are another source's, and may not be changed. */
  isRival?: boolean;
}

export class PartMembers {
  readonly all: PartMember[];
  private byName: Map<string, number> | undefined;
  private next = 0;

  constructor(notes: SourceNote[]) {
    this.all = notes.map((note) => ({ note, state: "unread" }));
  }

  get areUntouched(): boolean {
    return this.all.every(({ state }) => state === "unread");
  }

  /** A source that failed and gave nothing stays as it was, or outside the group. */
  noteRead(index: number | undefined, note: SourceNote, isRival: boolean): void {
    if (note.isPartial && note.written === 0) return;
    this.all[index ?? this.all.length] = { note: { ...note }, state: note.isPartial ? "partial" : "whole", isRival };
  }

  /** A name may hold `#` too, so each place is tried. */
  ownerOf(id: string): PartMember | undefined {
    // Records mostly stand in the order of their sources.
    if (this.all[this.next]?.note.name === id) return this.all[this.next++];
    this.byName ??= new Map(this.all.map(({ note }, index) => [readablePath(note.name), index]));
    let owner = this.byName.get(id);
    for (let at = id.indexOf("#"); owner === undefined && at >= 0; at = id.indexOf("#", at + 1)) {
      owner = this.byName.get(id.slice(0, at));
    }
    this.next = (owner ?? -1) + 1;
    return this.all[this.next - 1];
  }

  /** If `areInDoubt`, the parts may lack records of the sources that were not read, so the next run reads those. */
  notes(areInDoubt: boolean): SourceNote[] {
    return this.all
      .filter(({ state }) => state !== "gone")
      .map(({ note, state }) => (areInDoubt && state === "unread" ? { ...note, isPartial: true } : note));
  }
}
