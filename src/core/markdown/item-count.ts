/** Counts the items of a reversed list, which starts at that number. */

import { Kind } from "../text/writer.js";
import { Lookahead } from "./lookahead.js";

function isList(kind: Kind): boolean {
  return kind === Kind.List || kind === Kind.NumberedList;
}

export class ItemCount extends Lookahead {
  items: i32 = 0;
  private depth: i32 = 0;

  begin(): void {
    this.items = 0;
    this.depth = 1;
    this.isSettled = false;
  }

  open(kind: Kind, _detail: i32): void {
    if (isList(kind)) this.depth++;
    else if (kind === Kind.Item && this.depth === 1) this.items++;
  }

  close(kind: Kind): void {
    if (isList(kind)) this.isSettled = --this.depth === 0;
  }
}
