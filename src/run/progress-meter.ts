/** Works out how far a run has come, from the batches that are done and those in the workers' hands. */

import type { Progress } from "../options/options.js";
import type { Recorder } from "../report/recorder.js";
import { round } from "../report/report.js";
import { type DocumentCounts, extractedCount } from "../report/statistics.js";
import type { BatchQueue } from "./schedule/batch-queue.js";
import type { BatchInHand } from "./schedule/dispatcher.js";

export class ProgressMeter {
  /** Whether any file holds an unknown number of documents. */
  hasArchives = false;
  /** Whether any has an unknown size. */
  hasStreams = false;

  constructor(
    private readonly queue: BatchQueue,
    private readonly recorder: Recorder,
  ) {}

  /** `own` is what the coordinator has counted itself. Also adds a point to the timeline. */
  measure(inHand: BatchInHand[], own: DocumentCounts): Progress {
    const { queue } = this;
    const { statistics, seconds, timeline } = this.recorder;
    const sum = (read: (batch: BatchInHand) => number): number => inHand.reduce((all, batch) => all + read(batch), 0);
    const documents = extractedCount(statistics) + sum(({ extracted }) => extracted);
    const bytesIn = statistics.bytesIn + sum(({ bytes }) => bytes);
    const doneWeight = queue.doneWeight + sum(({ fraction, weight }) => fraction * weight);
    timeline.add({ seconds: round(seconds, 3), documents, bytesIn });
    const recorded = statistics.documents.found + own.found - own.unfinished;
    const done = recorded + sum((batch) => batch.documents);
    const isOver = queue.batchesLeft === 0;
    const isMeasured = queue.isListed && (isOver || !this.hasStreams);
    return {
      done,
      failed: statistics.documents.failed + own.failed,
      total: queue.isListed && (isOver || !this.hasArchives) ? Math.max(done, recorded + queue.filesLeft) : undefined,
      fraction: isMeasured ? Math.min(isOver ? 1 : doneWeight / (queue.totalWeight || 1), 1) : undefined,
      bytesIn,
      seconds,
      documentsPerSecond: (documents + statistics.documents.unchanged) / seconds,
    };
  }
}
