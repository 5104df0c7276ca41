/** Opens any input as a source of entries. It is all that a run knows of formats and storage. */

import { systemPath } from "../storage/file-names.js";
import { fileVersion } from "../storage/local-file.js";
import { STANDARD_INPUT } from "../storage/storage.js";
import type { Location, ReadHooks } from "../storage/stored-object.js";
import { codeOf } from "../storage/system-errors.js";
import { archiveFormat, loadSource, PAGE_EXTENSION } from "./formats.js";
import { unlessArchive } from "./misnamed.js";
import { chunksOf, fileChunks, isNamedXhtml, PageFile, pageChunks } from "./page-file.js";
import type { Entry, OpenSource, SourceOptions } from "./source.js";

const SPECIAL_FILE: Entry = {
  kind: "skip",
  key: "",
  reason: "special-file",
  message: "it is a pipe, socket or device, not a regular file",
};

/** Reads one input after another through the same buffer. */
export class SourceReader {
  private readonly pageFile: PageFile;

  constructor(
    private readonly options: SourceOptions,
    _hooks?: ReadHooks,
  ) {
    this.pageFile = new PageFile(options.maxBytes);
  }

  /** Only an input that `isStream` may wait for a writer. Any other pipe is skipped. */
  async open({ path, isStream }: Location): Promise<OpenSource> {
    const { pageFile, options } = this;
    const format = archiveFormat(path);
    const source: OpenSource = {
      size: undefined,
      version: undefined,
      device: undefined,
      isArchive: false,
      position: 0,
      split: async () => undefined,
      entries: () => [SPECIAL_FILE],
      close: () => pageFile.close(),
    };
    const pageOf = (html: Buffer | AsyncIterable<Buffer>): Entry[] => {
      const checked = PAGE_EXTENSION.test(path) ? html : unlessArchive(html, options.htmlField);
      return [{ kind: "document", key: "", xhtml: isNamedXhtml(path), html: checked }];
    };
    if (isStream) {
      const chunks = path === STANDARD_INPUT ? fileChunks(0, null) : chunksOf(path);
      return { ...source, entries: () => pageOf(pageChunks(chunks, options.maxBytes)) };
    }
    try {
      const stats = pageFile.open(path);
      if (!stats.isFile()) return source;
      const file = { ...source, size: stats.size, version: fileVersion(stats), device: stats.dev };
      if (format === undefined) {
        const html = pageFile.readPlain(stats.size) ?? (await pageFile.unpack());
        return { ...file, entries: () => pageOf(html) };
      }
      const read = await loadSource(format);
      return { ...file, isArchive: true, entries: () => read(systemPath(path), options) };
    } catch (error) {
      pageFile.close();
      // A socket does not open.
      if (codeOf(error) === "ENXIO") return source;
      throw error;
    }
  }
}
