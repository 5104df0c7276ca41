/** Who does the batches: a piscina pool, or this thread when the job is too small to repay starting one. */

import { createRequire } from "node:module";
import { availableParallelism } from "node:os";
import { coreModule } from "../../extractor/core-module.js";
import { mayBeArchive } from "../../sources/formats.js";
import { statusOf } from "../../storage/local-file.js";
import { addressSpaceLimit } from "../../storage/process-status.js";
import { isRemote } from "../../storage/urls.js";
import type { Helpers } from "../worker/page-blocks.js";
import { PoolStatus } from "../worker/worker-status.js";
import { type Batch, type BatchResult, type Job, type Task, unpackFiles } from "./batch.js";

const require = createRequire(import.meta.url);

/** A thread takes about this long to start, so each needs at least as much work. */
const THREAD_MILLISECONDS = 100;
/** With less work than this, the thread that is running already would finish before a pool. */
const POOL_MILLISECONDS = 3 * THREAD_MILLISECONDS;
const FILE_MILLISECONDS = 0.1;
const MEGABYTE_MILLISECONDS = 1.5;
/** A packed megabyte holds about five, and unpacking takes as long as extracting. */
const PACKED_FACTOR = 10;

/** What Node reserves, and what a thread with a WebAssembly memory does at the least. */
const PROCESS_ADDRESS_SPACE = 2e9;
const THREAD_ADDRESS_SPACE = 3e9;
/** By default V8 may reserve 512 MB for each thread's machine code, which is a few megabytes. */
const CODE_RANGE_MEGABYTES = 64;
/** Little outlives its document, yet by default V8 lets this grow to many times as much in each thread. */
const YOUNG_GENERATION_MEGABYTES = 12;

/** More files than this are worth a pool whatever their size. */
export const MOST_FILES_WEIGHED = (4 * THREAD_MILLISECONDS) / FILE_MILLISECONDS;

export interface Pool {
  /** One name for each batch that can run at once. */
  readonly names: string[];
  /** It has one more slot, for `feed`. */
  readonly status: PoolStatus;
  /** Rejects if its worker dies, or when `signal` has it killed. */
  run(task: Task, signal: AbortSignal): Promise<BatchResult>;
  /** Reads and writes on this thread, and leaves the extracting to the workers. */
  feed(task: Task, helpers: Helpers): Promise<BatchResult>;
  close(): Promise<void>;
}

/** How many threads these batches would keep busy for long enough. */
export function threadsWorthStarting(batches: Batch[]): number {
  let milliseconds = 0;
  let pieces = 0;
  for (const file of batches.flatMap(({ files }) => unpackFiles(files))) {
    // Its size is not known, and while one thread waits for it, another can work.
    if (file.isStream || isRemote(file.path)) return Infinity;
    const factor = mayBeArchive(file) || /\.(gz|zstd?)$/i.test(file.path) ? PACKED_FACTOR : 1;
    milliseconds += FILE_MILLISECONDS + ((statusOf(file.path)?.size ?? 0) / 1e6) * MEGABYTE_MILLISECONDS * factor;
    pieces += mayBeArchive(file) ? Infinity : 1;
  }
  if (milliseconds < POOL_MILLISECONDS) return 0;
  // In a job of this size, a thread without a core only adds work.
  return Math.min(Math.ceil(milliseconds / THREAD_MILLISECONDS), pieces, availableParallelism());
}

function runnerOnThisThread(job: Job): (task: Task, helpers?: Helpers) => Promise<BatchResult> {
  let worker: import("../worker/worker.js").Worker | undefined;
  return async (task, helpers) => {
    const [{ Worker }, { runBatch }] = await Promise.all([
      import("../worker/worker.js"),
      import("../worker/batch-runner.js"),
    ]);
    worker ??= new Worker(job);
    return runBatch(worker, task, helpers);
  };
}

export function useThisThread(job: Omit<Job, "status">): Pool {
  const status = PoolStatus.forSlots(2);
  const [run, feed] = [0, 1].map(() => runnerOnThisThread({ ...job, status: status.memory }));
  return { names: ["main thread"], status, run: (task) => run(task), feed, close: async () => {} };
}

function startThreads(shared: Job, threads: number): import("piscina").Piscina<Task, BatchResult> {
  const { Piscina }: typeof import("piscina") = require("piscina");
  // Memories that took the last of the address space would make some other allocation end the process.
  const hasRoom = addressSpaceLimit() >= PROCESS_ADDRESS_SPACE + threads * THREAD_ADDRESS_SPACE;
  const pool = new Piscina<Task, BatchResult>({
    filename: require.resolve("#worker"),
    minThreads: threads,
    maxThreads: threads,
    workerData: { job: shared, core: hasRoom ? coreModule() : undefined },
    resourceLimits: { codeRangeSizeMb: CODE_RANGE_MEGABYTES, maxYoungGenerationSizeMb: YOUNG_GENERATION_MEGABYTES },
    recordTiming: false,
    // Threads inherit the flags of `node`, and this one is refused for a file.
    execArgv: process.execArgv.some((flag) => flag.startsWith("--input-type")) ? [] : undefined,
  });
  // A thread that dies between batches is replaced, and costs no document.
  pool.on("error", () => {});
  return pool;
}

/** If `isLazy`, the threads start with the first batch that needs one. */
export function startPool(job: Omit<Job, "status">, threads: number, isLazy = false): Pool {
  const status = PoolStatus.forSlots(threads + 1);
  const shared: Job = { ...job, status: status.memory };
  let pool = isLazy ? undefined : startThreads(shared, threads);
  return {
    names: Array.from({ length: threads }, (_, index) => `worker ${index + 1}`),
    status,
    feed: runnerOnThisThread(shared),
    run(task, signal) {
      pool ??= startThreads(shared, threads);
      return pool.run(task, { signal, transferList: task.port && [task.port as never] });
    },
    close: async () => pool?.destroy(),
  };
}
