/**
 * Cuts a listing into the groups that each give a part. The cuts depend on the files alone, never on workers or timing.
 * Groups grow with the job: a small one still spreads over its workers, and a large one gives few parts.
 */

import { statusOf } from "../../sinks/stamps.js";
import { archiveFormat } from "../../sources/formats.js";
import type { InputFile } from "../../sources/listing/listing.js";

const FEWEST_PAGES = 128;
const MOST_PAGES = 8192;
/** A group takes at most this share of all that came before it, so the last one does not keep workers waiting long. */
const GROWTH = 1 / 8;
/** An archive weighs as much as a page for each so many of its bytes. */
const ARCHIVE_BYTES_A_PAGE = 16 << 10;

export class FileGroups {
  files: InputFile[] = [];
  private weight = 0;
  private weightBefore = 0;

  constructor(private readonly onGroup: (files: InputFile[]) => void) {}

  add(file: InputFile): void {
    const weight = archiveFormat(file.path) ? 1 + (statusOf(file.path)?.size ?? 0) / ARCHIVE_BYTES_A_PAGE : 1;
    const target = Math.min(Math.max(this.weightBefore * GROWTH, FEWEST_PAGES), MOST_PAGES);
    // A large archive stands alone, so that nothing else has to wait for it or be done again with it.
    const standsAlone = weight >= FEWEST_PAGES;
    if (standsAlone) this.end();
    this.files.push(file);
    this.weight += weight;
    if (standsAlone || this.weight >= target) this.end();
  }

  end(): void {
    const { files } = this;
    this.weightBefore += this.weight;
    this.weight = 0;
    this.files = [];
    if (files.length > 0) this.onGroup(files);
  }
}
