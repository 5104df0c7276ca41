/** The entry of a pool thread. */

import { adoptCoreModule } from "../src/extractor/core-module.js";
import type { BatchResult, PoolTask } from "../src/run/schedule/batch.js";
import { runBatch } from "../src/run/worker/batch-runner.js";
import { Worker } from "../src/run/worker/worker.js";

let worker: Worker | undefined;

export default function extract({ job, core, task }: PoolTask): Promise<BatchResult> {
  if (worker === undefined) {
    adoptCoreModule(core);
    worker = new Worker(job);
  }
  return runBatch(worker, task);
}
