/** Opens any input as a source of entries. It is all that a run knows of formats and storage. */

import { allocateForReading } from "../extractor/bytes.js";
import { ObjectWindow } from "../storage/object-window.js";
import { openObject } from "../storage/storage.js";
import type { Location, ReadHooks, StoredObject } from "../storage/stored-object.js";
import { codeOf } from "../storage/system-errors.js";
import { fileNameOf } from "../storage/urls.js";
import { formatOf } from "./formats.js";
import { LARGEST_WHOLE_BYTES, PageSource } from "./page.js";
import { PAGE_EXTENSION } from "./page-names.js";
import { sniffFormat } from "./sniff.js";
import type { Format, OpenSource, SourceOptions } from "./source.js";

const HASHED_HEAD_BYTES = 64 << 10;

const SPECIAL_FILE: OpenSource = {
  size: undefined,
  version: undefined,
  device: undefined,
  isArchive: false,
  position: 0,
  split: async () => undefined,
  entries: () => [
    { kind: "skip", key: "", reason: "special-file", message: "it is a pipe, socket or device, not a regular file" },
  ],
  close() {},
};

/** Reads one small page after another through the same buffer. */
export class SourceReader {
  private pageBuffer: Buffer | undefined;

  constructor(
    private readonly options: SourceOptions,
    private readonly hooks?: ReadHooks,
  ) {}

  /** Only an input that `isStream` may wait for a writer. Any other pipe is skipped. */
  async open(location: Location, hooks: ReadHooks | undefined = this.hooks): Promise<OpenSource> {
    let object: StoredObject;
    try {
      const opening = openObject(location, hooks);
      object = opening instanceof Promise ? await opening : opening;
    } catch (error) {
      // A socket does not open.
      if (codeOf(error) === "ENXIO") return SPECIAL_FILE;
      throw error;
    }
    if (object.isRegular === false) {
      object.close();
      return SPECIAL_FILE;
    }
    const name = fileNameOf(location.path);
    const format = location.isPage ? undefined : formatOf(name);
    const isPage = !format && (location.isPage === true || PAGE_EXTENSION.test(name));
    if (isPage && !location.isStream) {
      this.pageBuffer ??= allocateForReading(LARGEST_WHOLE_BYTES + 1);
      return new PageSource(object, object.version, location, this.options.maxBytes, this.pageBuffer);
    }
    try {
      return await this.openByHead(object, location, isPage ? undefined : (format ?? "unknown"));
    } catch (error) {
      object.close();
      throw error;
    }
  }

  private async openByHead(object: StoredObject, location: Location, named?: Format | "unknown"): Promise<OpenSource> {
    const { options } = this;
    const { isStream, isNamed } = location;
    const stored = new ObjectWindow(object);
    const format = named === "unknown" ? await sniffFormat(stored, { ...options, isStream }) : named;
    const version = isStream && options.out !== undefined ? await hashOfHead(stored) : object.version;
    if (!format) return new PageSource(object, version, location, options.maxBytes, stored);
    const { FormatSource } = await import("./format-source.js");
    return new FormatSource(format, object, version, { stored, options, isNamed, position: 0, formatOf });
  }
}

async function hashOfHead(stored: ObjectWindow): Promise<string> {
  const { createHash } = await import("node:crypto");
  return createHash("sha256")
    .update(await stored.slice(0, HASHED_HEAD_BYTES))
    .digest("hex")
    .slice(0, 32);
}
