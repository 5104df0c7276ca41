/** Remembers the counts as each stream with a late checksum gave its first document, so that they can be put back. */

import type { Statistics } from "./statistics.js";

interface StreamStart {
  stream: number;
  written: number;
  empty: number;
  bytesOut: number;
}

export class UncheckedCounts {
  private readonly starts: StreamStart[] = [];

  constructor(private readonly statistics: Statistics) {}

  /** Comes before a document of that stream is counted. */
  enter(stream: number): void {
    if (this.starts.at(-1)?.stream === stream) return;
    const { documents, bytesOut } = this.statistics;
    this.starts.push({ stream, written: documents.written, empty: documents.empty, bytesOut });
  }

  hasAnyFrom(stream: number): boolean {
    return (this.starts.at(-1)?.stream ?? -1) >= stream;
  }

  /** Stops counting what was written from this stream and later ones, and returns how many documents that was. */
  retract(stream: number): number {
    const index = this.starts.findIndex((start) => start.stream >= stream);
    if (index < 0) return 0;
    const [{ written, empty, bytesOut }] = this.starts.splice(index);
    const { documents } = this.statistics;
    const count = documents.written - written + documents.empty - empty;
    Object.assign(documents, { found: documents.found - count, written, empty });
    this.statistics.bytesOut = bytesOut;
    return count;
  }
}
