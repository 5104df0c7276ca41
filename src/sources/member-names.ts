/** Gives each member of a tar or zip file a key and an output name that are safe, and unique within the archive. */

import { createHash } from "node:crypto";
import { PAGE_EXTENSION } from "./page-names.js";

/** File systems allow 255 bytes a name. This leaves room for a number, an extension and a temporary suffix. */
const LONGEST_SEGMENT_BYTES = 200;
/** macOS allows 1,024 bytes a path, of which the output folder needs some. */
const LONGEST_PATH_BYTES = 700;
const UNSAFE_CHARACTERS = /[\p{Cc}<>:"|?*]/gu;
const WINDOWS_DEVICE = /^(con|prn|aux|nul|com\d|lpt\d)(?=\.|$)/i;
/** Folders that could meet an output file of the same name, or lose their last character on Windows. */
const UNSAFE_FOLDER_END = /(\.txt|\.md|[. ])$/i;
const NUMBERED = /~\d+$/;

const NAMES_HELD = 10_000;
const FILTER_BITS_LOG = 27;
const FILTER_PROBES = 6;

/**
 * Holds the first names, and puts the rest in a Bloom filter so that memory does not grow with the archive. The filter
 * never misses a repeat. When it takes a new name for one, which is rare below ten million names, the name only gets
 * a number that it did not need.
 */
class SeenNames {
  private readonly held = new Set<string>();
  private bits: Uint8Array | undefined;

  /** Adds a name, and says whether it may have been there. */
  add(name: string): boolean {
    if (this.held.has(name)) return true;
    if (this.held.size < NAMES_HELD) {
      this.held.add(name);
      return false;
    }
    this.bits ??= new Uint8Array(2 ** FILTER_BITS_LOG / 8);
    let first = 0x811c9dc5;
    let second = name.length;
    for (let index = 0; index < name.length; index++) {
      first = Math.imul(first ^ name.charCodeAt(index), 0x01000193);
      second = Math.imul(second ^ (second >>> 15) ^ name.charCodeAt(index), 0x5bd1e995);
    }
    let seen = true;
    for (let probe = 0; probe < FILTER_PROBES; probe++) {
      const mixed = first + Math.imul(probe, second | 1);
      const bit = Math.imul(mixed ^ (mixed >>> 16), 0x9e3779b1) >>> (32 - FILTER_BITS_LOG);
      seen &&= (this.bits[bit >>> 3] & (1 << (bit & 7))) !== 0;
      this.bits[bit >>> 3] |= 1 << (bit & 7);
    }
    return seen;
  }
}

function shorten(name: string, limit: number): string {
  if (Buffer.byteLength(name) <= limit) return name;
  const digest = createHash("sha256").update(name).digest("hex").slice(0, 16);
  // A character is at most four bytes.
  return `${[...name.slice(name.lastIndexOf("/") + 1)].slice(0, 40).join("")}-${digest}`;
}

/** A relative path that stays inside its folder on any system, whatever the name holds. */
function safePath(name: string): string {
  const segments = name.replace(UNSAFE_CHARACTERS, "_").split(/[/\\]/);
  const file = segments.pop() || "_";
  const folders = segments
    .filter((segment) => segment !== "" && segment !== "." && segment !== "..")
    .map((segment) => segment.replace(UNSAFE_FOLDER_END, "$1_"));
  const safe = [...folders, file.replace(/^\.+$/, "_")].map((segment) =>
    shorten(segment.replace(WINDOWS_DEVICE, "$1_"), LONGEST_SEGMENT_BYTES),
  );
  return shorten(safe.join("/"), LONGEST_PATH_BYTES);
}

/** What a range of an archive needs to name its pages as a whole read would, without seeing the names before it. */
export interface NamePlan {
  /** How many pages come before. */
  count: number;
  /** The numbers of the pages whose key, or output name, is taken. */
  takenKeys: number[];
  takenOutputs: number[];
}

export class MemberNames {
  private readonly keys = new SeenNames();
  private readonly outputs = new SeenNames();
  private readonly planned: { keys: Set<number>; outputs: Set<number> } | undefined;
  private recording: NamePlan | undefined;
  private count: number;

  constructor(plan?: NamePlan) {
    this.count = plan?.count ?? 0;
    this.planned = plan && { keys: new Set(plan.takenKeys), outputs: new Set(plan.takenOutputs) };
  }

  /** Gives a plan that fills with the pages named from now on, until the next is begun. */
  beginPlan(): NamePlan {
    this.recording = { count: this.count, takenKeys: [], takenOutputs: [] };
    return this.recording;
  }

  /** Names the next page. The first to ask for a name gets it; a later one gets `~` and its number among the pages. */
  next(name: string): { key: string; outputName: string } {
    const number = ++this.count;
    const path = safePath(name.replace(PAGE_EXTENSION, ""));
    const isKeyTaken = this.planned?.keys.has(number) ?? this.keys.add(name);
    // A name that already looks numbered gets a number too, or it could meet one that we made.
    const isOutputTaken =
      this.planned?.outputs.has(number) ??
      (this.outputs.add(path.normalize().toUpperCase().toLowerCase()) || NUMBERED.test(path));
    if (isKeyTaken) this.recording?.takenKeys.push(number);
    if (isOutputTaken) this.recording?.takenOutputs.push(number);
    return { key: isKeyTaken ? `${name}~${number}` : name, outputName: isOutputTaken ? `${path}~${number}` : path };
  }
}
