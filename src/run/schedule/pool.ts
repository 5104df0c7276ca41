/** Who does the batches: a piscina pool, or this thread when the job is too small to repay starting one. */

import { createRequire } from "node:module";
import { availableParallelism } from "node:os";
import { coreModule } from "../../extractor/core-module.js";
import type { Settings } from "../../options/settings.js";
import { mayBeArchive } from "../../sources/formats.js";
import { MOST_REQUESTS } from "../../sources/read-ahead.js";
import { statusOf } from "../../storage/local-file.js";
import { addressSpaceLimit } from "../../storage/process-status.js";
import { isRemote } from "../../storage/urls.js";
import type { Helpers } from "../worker/page-blocks.js";
import { PoolStatus } from "../worker/worker-status.js";
import { type Batch, type BatchResult, type Job, type PoolTask, type Task, unpackFiles } from "./batch.js";

const require = createRequire(import.meta.url);

/** A thread takes about this long to start, so each needs at least as much work. */
const THREAD_MILLISECONDS = 100;
/** With less work than this, the thread that is running already would finish before a pool. */
const POOL_MILLISECONDS = 3 * THREAD_MILLISECONDS;
const FILE_MILLISECONDS = 0.1;
const MEGABYTE_MILLISECONDS = 1.5;
/** A packed megabyte holds about five, and unpacking takes as long as extracting. */
const PACKED_GROWTH = 5;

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
  /** True until a lazy pool has been given work. */
  isWaitingToStart(): boolean;
  /** Rejects if its worker dies, or when `signal` has it killed. */
  run(task: Task, signal: AbortSignal): Promise<BatchResult>;
  /** Reads and writes on this thread, and leaves the extracting to the workers. */
  feed(task: Task, helpers: Helpers): Promise<BatchResult>;
  close(): Promise<void>;
}

/** How many threads these batches would keep busy for long enough. */
export function threadsWorthStarting(batches: Batch[], { page }: Settings): number {
  // Each of these takes about as long again as plain text does.
  const passes =
    1 +
    [page.markdown, page.mainContent, page.metadata || page.language || page.quality || page.minhash].filter(Boolean)
      .length;
  const files = batches.flatMap(({ files }) => unpackFiles(files));
  const remote = files.filter(({ path }) => isRemote(path));
  // Their sizes are not known, and while one thread waits for them, another can work.
  if (remote.length > MOST_REQUESTS || remote.some(mayBeArchive) || files.some(({ isStream }) => isStream))
    return Infinity;
  let milliseconds = 0;
  for (const file of files) {
    const factor = mayBeArchive(file) || /\.(gz|zstd?)$/i.test(file.path) ? PACKED_GROWTH * (passes + 1) : passes;
    const size = file.size ?? statusOf(file.path)?.size ?? 0;
    milliseconds += FILE_MILLISECONDS + (size / 1e6) * MEGABYTE_MILLISECONDS * factor;
  }
  if (milliseconds < POOL_MILLISECONDS) return 0;
  const pieces = files.some(mayBeArchive) ? Infinity : files.length;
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
  return {
    names: ["main thread"],
    status,
    isWaitingToStart: () => false,
    run: (task) => run(task),
    feed,
    close: async () => {},
  };
}

function startThreads(job: Job, threads: number): Pick<Pool, "run" | "close"> {
  const { Piscina }: typeof import("piscina") = require("piscina");
  const pool = new Piscina<PoolTask, BatchResult>({
    filename: require.resolve("#worker"),
    minThreads: threads,
    maxThreads: threads,
    resourceLimits: { codeRangeSizeMb: CODE_RANGE_MEGABYTES, maxYoungGenerationSizeMb: YOUNG_GENERATION_MEGABYTES },
    recordTiming: false,
    // Threads inherit the flags of `node`, and this one is refused for a file.
    execArgv: process.execArgv.some((flag) => flag.startsWith("--input-type")) ? [] : undefined,
  });
  // A thread that dies between batches is replaced, and costs no document.
  pool.on("error", () => {});
  // Memories that took the last of the address space would make some other allocation end the process.
  const core = addressSpaceLimit() >= PROCESS_ADDRESS_SPACE + threads * THREAD_ADDRESS_SPACE ? coreModule() : undefined;
  // No worker looks at the inputs, of which a shell's glob can give many thousands.
  const sent = { ...job, settings: { ...job.settings, inputs: [] } };
  return {
    run: (task, signal) =>
      pool.run({ job: sent, core, task }, { signal, transferList: task.port && [task.port as never] }),
    close: () => pool.destroy(),
  };
}

/** If `isLazy`, the threads start with the first batch that extracts. */
export function startPool(job: Omit<Job, "status">, count: number, isLazy = false): Pool {
  const status = PoolStatus.forSlots(count + 1);
  const shared: Job = { ...job, status: status.memory };
  const feed = runnerOnThisThread(shared);
  let threads = isLazy ? undefined : startThreads(shared, count);
  return {
    names: Array.from({ length: count }, (_, index) => `worker ${index + 1}`),
    status,
    isWaitingToStart: () => threads === undefined,
    feed,
    run(task, signal) {
      if (threads === undefined && task.rangeBytes !== undefined) return feed(task);
      threads ??= startThreads(shared, count);
      return threads.run(task, signal);
    },
    close: async () => threads?.close(),
  };
}
