/** Room for one page after another to be read straight into the core's memory, so that the extractor copies nothing. */

import { CoreInstance } from "./core-instance.js";

export class PageBuffer {
  private readonly inCore = new WeakMap<CoreInstance, Buffer>();
  private outside: Buffer | undefined;

  constructor(private readonly size: number) {}

  /** Ask again for each page. Where growth would empty a view of the core's memory, it is an ordinary buffer. */
  next(): Buffer {
    const core = CoreInstance.current("webassembly");
    if (!core.keepsViews) {
      this.outside ??= Buffer.allocUnsafeSlow(this.size);
      return this.outside;
    }
    let buffer = this.inCore.get(core);
    if (buffer === undefined) {
      const start = core.exports.allocate(this.size);
      buffer = core.bytes.subarray(start, start + this.size);
      this.inCore.set(core, buffer);
    }
    return buffer;
  }
}
