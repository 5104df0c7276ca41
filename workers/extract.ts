/** The entry of a pool thread. */

import { workerData } from "node:worker_threads";
import type { BatchResult, Task } from "../src/run/batch.js";
import { BatchRunner } from "../src/run/batch-runner.js";

const runner = new BatchRunner(workerData);

export default function extract(task: Task): Promise<BatchResult> {
  return runner.run(task);
}
