/** What a thread keeps from batch to batch, and how it sees a document through so that any fault costs only that one. */

import { reasonOf } from "../../document/faults.js";
import { Pipeline } from "../../document/pipeline.js";
import { SourceError } from "../../sources/source.js";
import { SourceReader } from "../../sources/source-reader.js";
import { absolutePath, folderFinder, pathSpeller } from "../../storage/paths.js";
import type { ReadHooks } from "../../storage/stored-object.js";
import { causeOf, isInstallationFault } from "../../storage/system-errors.js";
import type { CrashSite, Job, Task } from "../schedule/batch.js";
import { PoolStatus, STOPPED, type WorkerStatus } from "./worker-status.js";

export class Worker {
  pipeline!: Pipeline;
  status!: WorkerStatus;
  readonly reader: SourceReader;
  readonly hooks: ReadHooks = {
    isStopping: () => this.pool.isStopping,
    onWait: (isWaiting) => (isWaiting ? this.status.wait() : this.status.beat()),
  };
  readonly absolutePath = pathSpeller(absolutePath);
  /** The input folder that holds an absolute path. */
  readonly rootOf: (path: string) => string | undefined;
  private readonly pool: PoolStatus;
  private crashSites: CrashSite[] = [];

  constructor(readonly job: Job) {
    this.rootOf = folderFinder(job.roots);
    this.pool = new PoolStatus(job.status);
    this.reader = new SourceReader(job.settings, this.hooks);
  }

  begin({ workerSlot, crashSites }: Task): void {
    this.status = this.pool.of(workerSlot);
    this.crashSites = crashSites;
    this.pipeline ??= new Pipeline(this.job.settings);
  }

  readonly checkStop = (): void => {
    if (this.pool.isStopping) throw STOPPED;
  };

  /** Shows the step, and throws if the run is stopping or an earlier try did not survive this step. */
  enter(file: number, step: number): void {
    this.checkStop();
    this.status.moveTo(file, step);
    if (this.crashSites.length === 0) return;
    const site = this.crashSites.find((at) => at.file === file && at.step === step);
    if (site) throw new SourceError(site.reason, site.message);
  }

  /** Whether an earlier try came past this step, and so has logged what happens at it. */
  isReplaying(file: number, step: number): boolean {
    return this.crashSites.some((at) => at.file > file || (at.file === file && at.step > step));
  }

  /** Words the failure of one document, or throws again what no document is to blame for. */
  failureOf(error: unknown): { reason: string; message: string } {
    this.checkStop();
    if (isInstallationFault(error)) throw error;
    const reason = reasonOf(error);
    // Whatever went wrong may have left the extractor in any state.
    if (reason === "internal-error") this.pipeline = new Pipeline(this.job.settings);
    return { reason, message: causeOf(error) };
  }
}
