/** A list of integers that is emptied and filled often, and keeps its memory. */

import { grown } from "./numbers.js";

function ascending(one: i32, other: i32): i32 {
  return one - other;
}

export class IntegerList {
  length: i32 = 0;
  private items: Int32Array = new Int32Array(16);

  at(index: i32): i32 {
    return this.items[index];
  }

  clear(): void {
    this.length = 0;
  }

  push(item: i32): void {
    if (this.length === this.items.length) this.items = grown(this.items, 0);
    this.items[this.length++] = item;
  }

  /** Puts it in ascending order, with no item twice. The items are not negative. @inline */
  sortUnique(): void {
    if (this.length > 1) this.sortMany();
  }

  private sortMany(): void {
    const items = this.items;
    let count = 1;
    while (count < this.length && items[count] > items[count - 1]) count++;
    if (count >= this.length) return;
    items.subarray(0, this.length).sort(ascending);
    count = 1;
    for (let index = 1; index < this.length; index++)
      if (items[index] !== items[count - 1]) items[count++] = items[index];
    this.length = count;
  }
}
