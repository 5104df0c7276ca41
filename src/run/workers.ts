/** Who does the batches: a piscina pool, or this thread when the job is too small to repay starting one. */

import { createRequire } from "node:module";
import { availableParallelism } from "node:os";
import { statusOf } from "../sinks/stamps.js";
import { archiveFormat } from "../sources/formats.js";
import type { InputFile } from "../sources/listing/listing.js";
import type { BatchResult, Job, Task } from "./batch.js";
import { Board } from "./board.js";

const require = createRequire(import.meta.url);

/** A thread takes about this long to start, so each needs at least as much work. */
const THREAD_MILLISECONDS = 100;
const FILE_MILLISECONDS = 0.1;
const MEGABYTE_MILLISECONDS = 1.5;
/** A packed megabyte holds about five, and unpacking takes as long as extracting. */
const PACKED_FACTOR = 10;

/** More files than this are worth a pool whatever their size. */
export const MOST_FILES_WEIGHED = (4 * THREAD_MILLISECONDS) / FILE_MILLISECONDS;

export interface Workers {
  /** One name for each batch that can run at once. */
  readonly names: string[];
  readonly board: Board;
  /** Rejects if its worker dies, or when `signal` has it killed. */
  run(task: Task, signal: AbortSignal): Promise<BatchResult>;
  close(): Promise<void>;
}

/** How many threads these files would keep busy for long enough. */
export function threadsWorthStarting(files: InputFile[]): number {
  let milliseconds = 0;
  for (const { path } of files) {
    const factor = archiveFormat(path) || /\.(gz|zstd?)$/i.test(path) ? PACKED_FACTOR : 1;
    milliseconds += FILE_MILLISECONDS + ((statusOf(path)?.size ?? 0) / 1e6) * MEGABYTE_MILLISECONDS * factor;
  }
  if (milliseconds < THREAD_MILLISECONDS) return 0;
  // Each thread compiles the extractor for itself, so in a job of this size one without a core only adds work.
  return Math.min(Math.ceil(milliseconds / THREAD_MILLISECONDS), files.length, availableParallelism());
}

export async function useThisThread(job: Omit<Job, "board">): Promise<Workers> {
  const board = Board.forLanes(1);
  const { BatchRunner } = await import("./batch-runner.js");
  const runner = new BatchRunner({ ...job, board: board.memory });
  return { names: ["main thread"], board, run: (task) => runner.run(task), close: async () => {} };
}

export function startPool(job: Omit<Job, "board">, threads: number): Workers {
  const { Piscina }: typeof import("piscina") = require("piscina");
  const board = Board.forLanes(threads);
  const pool = new Piscina<Task, BatchResult>({
    filename: require.resolve("#worker"),
    minThreads: threads,
    maxThreads: threads,
    workerData: { ...job, board: board.memory } satisfies Job,
    recordTiming: false,
    // Threads inherit the flags of `node`, and this one is refused for a file.
    execArgv: process.execArgv.some((flag) => flag.startsWith("--input-type")) ? [] : undefined,
  });
  // A thread that dies between batches is replaced, and costs no document.
  pool.on("error", () => {});
  return {
    names: Array.from({ length: threads }, (_, index) => `worker ${index + 1}`),
    board,
    run: (task, signal) => pool.run(task, { signal, transferList: task.port && [task.port as never] }),
    close: () => pool.destroy(),
  };
}
