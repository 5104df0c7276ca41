/**
 * Finds a member whose header is not where the directory says. Bytes that were lost in one place and added in another
 * leave the directory in its place, and move every member between them.
 */

import { ObjectWindow } from "../../storage/object-window.js";
import type { ReadableObject } from "../../storage/stored-object.js";
import type { Member } from "../members.js";
import { LOCAL_HEADER, LOCAL_HEADER_BYTES, readLocalName } from "./entries.js";

const FARTHEST_MOVE_BYTES = 16 << 20;
const BLOCK_BYTES = 1 << 20;
const LONGEST_HEADER_BYTES = LOCAL_HEADER_BYTES + 2 * 0xffff;

/** No block of the file is searched twice, however many members are missing. */
export class MovedHeaders {
  private readonly stored: ObjectWindow;
  private readonly searched = new Set<number>();
  private readonly offsetsByName = new Map<string, number[]>();

  constructor(object: ReadableObject) {
    this.stored = new ObjectWindow(object, 0);
  }

  /** The nearest header of that name. The member's checksum will tell whether it is the right one. */
  readonly find = async ({ name, offset }: Member): Promise<number | undefined> => {
    const first = Math.floor(Math.max(0, offset - FARTHEST_MOVE_BYTES) / BLOCK_BYTES);
    for (let block = first; block * BLOCK_BYTES <= offset + FARTHEST_MOVE_BYTES; block++) {
      if (!this.searched.has(block)) await this.search(block);
    }
    const distance = (found: number): number => Math.abs(found - offset);
    const near = this.offsetsByName.get(name)?.filter((found) => distance(found) <= FARTHEST_MOVE_BYTES);
    return near?.sort((one, other) => distance(one) - distance(other) || one - other)[0];
  };

  private async search(block: number): Promise<void> {
    const start = block * BLOCK_BYTES;
    const bytes = await this.stored.slice(start, BLOCK_BYTES + LONGEST_HEADER_BYTES);
    for (let at = bytes.indexOf(LOCAL_HEADER); at >= 0 && at < BLOCK_BYTES; at = bytes.indexOf(LOCAL_HEADER, at + 1)) {
      const name = readLocalName(bytes.subarray(at))?.name;
      if (name === undefined) continue;
      if (!this.offsetsByName.has(name)) this.offsetsByName.set(name, []);
      this.offsetsByName.get(name)?.push(start + at);
    }
    this.searched.add(block);
  }
}
