/** Opens any input as a source of entries. It is all that a run knows of formats and storage. */

import { ObjectWindow } from "../storage/object-window.js";
import { fileNameOf, openObject } from "../storage/storage.js";
import type { Location, ReadHooks, StoredObject } from "../storage/stored-object.js";
import { codeOf } from "../storage/system-errors.js";
import { formatOf } from "./formats.js";
import { LARGEST_WHOLE_BYTES, PageSource } from "./page.js";
import { PAGE_EXTENSION } from "./page-names.js";
import { sniffFormat } from "./sniff.js";
import type { Format, OpenSource, SourceOptions } from "./source.js";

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
  private readonly pageBuffer = Buffer.allocUnsafeSlow(LARGEST_WHOLE_BYTES + 1);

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
    if (!format && (location.isPage || PAGE_EXTENSION.test(name))) {
      return new PageSource(object, location, name, this.options.maxBytes, this.pageBuffer);
    }
    try {
      return await this.openOther(object, location, name, format);
    } catch (error) {
      object.close();
      throw error;
    }
  }

  private async openOther(object: StoredObject, location: Location, name: string, named?: Format): Promise<OpenSource> {
    const { options } = this;
    const stored = new ObjectWindow(object);
    const format = named ?? (await sniffFormat(stored, { ...options, isStream: location.isStream }));
    if (!format) return new PageSource(object, location, name, options.maxBytes, stored);
    const { openFormat } = await import("./format-source.js");
    return openFormat(format, object, stored, location, options);
  }
}
