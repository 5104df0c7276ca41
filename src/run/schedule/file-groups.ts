/**
 * Cuts a listing into batches. The cuts depend on the files alone, never on workers or timing. The groups of parts grow
 * with the job: a small one still spreads over its workers, and a large one gives few parts.
 */

import type { PlannedFile } from "../../sinks/sink.js";
import { mayBeArchive } from "../../sources/formats.js";
import { statusOf } from "../../storage/local-file.js";
import { isRemote } from "../../storage/urls.js";
import { type Batch, packFile, packFiles } from "./batch.js";

/** What a page is taken to weigh, since asking for its size would cost a fifth of extracting it. */
const PAGE_BYTES = 16 << 10;
/** An archive of this size stands alone, so that nothing else has to wait for it or be done again with it. */
const LONE_BYTES = 128 * PAGE_BYTES;
const UNKNOWN_BYTES = 256 << 20;
/** A group or a range takes at most this share of all that came before it, so the last does not keep workers waiting. */
const GROWTH = 1 / 8;
const LARGEST_RANGE_BYTES = 512 << 20;
const JOINED_FILES = 256;

function weightOf(file: PlannedFile): number {
  if (file.isGone || !mayBeArchive(file)) return PAGE_BYTES;
  const isUnknown = file.isStream || isRemote(file.path);
  return PAGE_BYTES + (file.size ?? (isUnknown ? UNKNOWN_BYTES : (statusOf(file.path)?.size ?? 0)));
}

/** With no `weightBefore`, it is never split. */
function finished(batch: Batch, first: PlannedFile | undefined, weightBefore: number | undefined): Batch {
  if (first?.isStream) return { ...batch, isFed: true };
  if (weightBefore === undefined || batch.count > 1 || batch.weight < LONE_BYTES || first?.limit !== undefined)
    return batch;
  return { ...batch, rangeBytes: Math.min(Math.floor(weightBefore * GROWTH), LARGEST_RANGE_BYTES) };
}

/** Files on their way into a batch, which may be very many. */
export class FileList {
  count = 0;
  hasRivals = false;
  private weight = 0;
  private first: PlannedFile | undefined;
  private readonly pieces: string[] = [];
  private readonly joined: string[] = [];

  add(file: PlannedFile): this {
    this.first ??= file;
    this.count++;
    this.weight += weightOf(file);
    this.hasRivals ||= file.rival !== undefined;
    if (this.pieces.push(packFile(file)) === JOINED_FILES) this.joined.push(this.pieces.splice(0).join(""));
    return this;
  }

  toBatch(weightBefore?: number): Batch {
    const { count, weight } = this;
    return finished({ files: [...this.joined, ...this.pieces].join(""), count, weight }, this.first, weightBefore);
  }
}

/** Where a group stands in the job. */
export interface GroupWeights {
  own: number;
  before: number;
}

export class FileGroups {
  files: PlannedFile[] = [];
  private weight = 0;
  private weightBefore = 0;

  constructor(
    private readonly fewestPages: number,
    private readonly mostPages: number,
    private readonly onGroup: (files: PlannedFile[], weights: GroupWeights) => void,
  ) {}

  add(file: PlannedFile): void {
    const weight = weightOf(file);
    const pages = Math.min(Math.max((this.weightBefore * GROWTH) / PAGE_BYTES, this.fewestPages), this.mostPages);
    if (weight >= LONE_BYTES) this.end();
    this.files.push(file);
    this.weight += weight;
    if (weight >= LONE_BYTES || this.weight >= pages * PAGE_BYTES) this.end();
  }

  end(): void {
    const { files, weight: own, weightBefore: before } = this;
    this.weightBefore += this.weight;
    this.weight = 0;
    this.files = [];
    if (files.length > 0) this.onGroup(files, { own, before });
  }
}

export function batchOf(files: PlannedFile[], weights?: GroupWeights): Batch {
  const weight = weights?.own ?? files.reduce((sum, file) => sum + weightOf(file), 0);
  return finished({ files: packFiles(files), count: files.length, weight }, files[0], weights?.before);
}
