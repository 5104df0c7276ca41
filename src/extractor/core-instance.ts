/**
 * An instance of the core, which all the pages that a thread has open share. Its memory never shrinks, and a failed
 * call may leave it in any state, so it is not mended but retired: open pages end on it, and new ones get another.
 */

import type { LegacyEncoding } from "../core/bytes/legacy-text.js";
import type * as CoreExports from "../core/index.js";
import type { PageExtractor as CoreExtractor } from "../core/page-extractor.js";
import { collectGarbage } from "./collect-garbage.js";
import type { CoreAccess } from "./core-access.js";
import { type Core, instantiate } from "./core-module.js";
import { hostCalls } from "./host-calls.js";
import { LimitError } from "./limit-error.js";
import type { Target } from "./target.js";

/** A longer chunk is fed in pieces, so that the core's memory does not grow with the page. */
export const INPUT_BYTES = 1 << 20;
/** Far above what ordinary pages need, and little beside a thread's own heap. */
const LARGEST_KEPT_MEMORY = 48 << 20;
const LARGEST_MEMORY = 2 ** 31;
const MOST_RETIRED_BYTES = 128 << 20;
const MOST_MADE_UP_NAMES = 4096;
/** The core's own garbage is collected after this much input, and each call counts for a little. */
const BYTES_BETWEEN_COLLECTIONS = 8 << 20;
const BYTES_PER_CALL = 1024;

const current = new Map<Target, CoreInstance>();
/** Since the last collection. */
let retiredBytes = 0;

/** Extractors with the same key can stand in for each other. */
interface ExtractorKind {
  readonly key: string;
  newExtractor(core: CoreInstance): CoreExtractor;
}

export class CoreInstance implements CoreAccess {
  readonly exports: typeof CoreExports;
  /** What it has learnt of legacy encodings, by their names. */
  readonly encodings = new Map<string, LegacyEncoding>();
  pageUrl: string | undefined;
  private readonly input: number;
  private readonly memory: Core["memory"];
  private view = Buffer.alloc(0);
  private viewed: ArrayBuffer | undefined;
  /** The extractors that have no page, by their options. */
  private readonly idle = new Map<string, CoreExtractor[]>();
  private bytesSinceCollection = 0;
  private countedBytes = 0;

  /** The instance that new pages start on. */
  static current(target: Target): CoreInstance {
    const instance = current.get(target) ?? new CoreInstance(target);
    current.set(target, instance);
    return instance;
  }

  private constructor(private readonly target: Target) {
    const core = instantiate(target, hostCalls(this));
    this.exports = core;
    this.memory = core.memory;
    this.input = core.allocate(INPUT_BYTES);
  }

  get bytes(): Buffer {
    const { buffer } = this.memory;
    if (buffer !== this.viewed) {
      this.viewed = buffer;
      this.view = Buffer.from(buffer);
    }
    return this.view;
  }

  /** Copies up to `INPUT_BYTES` into its memory, and returns their address. */
  place(input: Uint8Array): number {
    this.bytes.set(input, this.input);
    return this.input;
  }

  string(start: number, end: number): string {
    return start === end ? "" : this.bytes.toString(undefined, start, end);
  }

  reply(answer: string | Uint8Array): void {
    const isString = typeof answer === "string";
    const start = this.exports.prepareReply(isString ? Buffer.byteLength(answer) : answer.length);
    if (isString) this.bytes.write(answer, start);
    else this.bytes.set(answer, start);
  }

  /** The bytes that the last call gave, valid until the next. */
  result(): Buffer {
    return this.bytes.subarray(this.exports.resultStart(), this.exports.resultEnd());
  }

  resultString(): string {
    return this.string(this.exports.resultStart(), this.exports.resultEnd());
  }

  acquire(options: ExtractorKind): CoreExtractor {
    return this.idle.get(options.key)?.pop() ?? options.newExtractor(this);
  }

  release(options: ExtractorKind, extractor: CoreExtractor): void {
    const idle = this.idle.get(options.key);
    if (idle === undefined) this.idle.set(options.key, [extractor]);
    else idle.push(extractor);
  }

  /** Call after the core has read this many bytes, and no call into it is under way. */
  tidy(bytesRead: number): void {
    this.bytesSinceCollection += bytesRead + BYTES_PER_CALL;
    if (this.bytesSinceCollection > BYTES_BETWEEN_COLLECTIONS) {
      this.bytesSinceCollection = 0;
      this.exports.collectGarbage();
    }
    // By the time that its successor has read something, nothing refers to a retired instance but its open pages.
    if (retiredBytes > MOST_RETIRED_BYTES && current.get(this.target) === this) {
      retiredBytes = 0;
      collectGarbage();
    }
    if (this.bytes.length > LARGEST_KEPT_MEMORY || this.exports.madeUpNames() > MOST_MADE_UP_NAMES) this.retire();
  }

  /** Retires the instance after a call into it has thrown, and returns the error to pass on. */
  fail(error: unknown): Error {
    this.retire();
    // An error with a code comes from the host, as when a library is missing.
    if (error instanceof LimitError || (error instanceof Error && "code" in error)) return error;
    // Memory doubles, so a request that would pass its end comes at half of it.
    if (this.bytes.length * 2 >= LARGEST_MEMORY) return new LimitError("more than 2 GiB of memory needed");
    return new Error(`The extractor failed on this page: ${(error as Error).message}`, { cause: error });
  }

  private retire(): void {
    if (current.get(this.target) === this) current.delete(this.target);
    // An open page may make it grow further.
    retiredBytes += this.bytes.length - this.countedBytes;
    this.countedBytes = this.bytes.length;
  }
}
