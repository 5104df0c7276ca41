/** The entry of a pool thread. */

import { workerData } from "node:worker_threads";
import { adoptCoreModule } from "../src/extractor/core-module.js";
import type { BatchResult, Task } from "../src/run/schedule/batch.js";
import { runBatch } from "../src/run/worker/batch-runner.js";
import { Worker } from "../src/run/worker/worker.js";

adoptCoreModule(workerData.core);
const worker = new Worker(workerData.job);

export default function extract(task: Task): Promise<BatchResult> {
  return runBatch(worker, task);
}
