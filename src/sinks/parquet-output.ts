/** hyparquet-writer's `Writer`, which passes bytes on as they come where its own would hold the whole file. */

import { ByteWriter, type Writer } from "hyparquet-writer";
import type { WriteBytes } from "./part-format.js";

/** A page of a column is larger than this, and is passed on without a copy. */
const LARGEST_HELD = 1 << 14;

export class ParquetOutput implements Writer {
  private held = new ByteWriter();
  private passedOn = 0;

  constructor(private readonly write: WriteBytes) {}

  get offset(): number {
    return this.passedOn + this.held.offset;
  }

  get buffer(): ArrayBuffer {
    return this.held.buffer;
  }

  get view(): DataView {
    return this.held.view;
  }

  readonly ensure: Writer["ensure"] = (size) => this.held.ensure(size);
  readonly getBuffer: Writer["getBuffer"] = () => this.held.getBuffer();
  readonly getBytes: Writer["getBytes"] = () => this.held.getBytes();
  readonly appendUint8: Writer["appendUint8"] = (value) => this.held.appendUint8(value);
  readonly appendUint32: Writer["appendUint32"] = (value) => this.held.appendUint32(value);
  readonly appendInt32: Writer["appendInt32"] = (value) => this.held.appendInt32(value);
  readonly appendInt64: Writer["appendInt64"] = (value) => this.held.appendInt64(value);
  readonly appendFloat32: Writer["appendFloat32"] = (value) => this.held.appendFloat32(value);
  readonly appendFloat64: Writer["appendFloat64"] = (value) => this.held.appendFloat64(value);
  readonly appendVarInt: Writer["appendVarInt"] = (value) => this.held.appendVarInt(value);
  readonly appendVarBigInt: Writer["appendVarBigInt"] = (value) => this.held.appendVarBigInt(value);
  readonly appendZigZag: Writer["appendZigZag"] = (value) => this.held.appendZigZag(value);
  readonly appendBuffer: Writer["appendBuffer"] = (buffer) => this.appendBytes(new Uint8Array(buffer));

  appendBytes(bytes: Uint8Array): void {
    if (bytes.length <= LARGEST_HELD) {
      this.held.appendBytes(bytes);
      return;
    }
    this.flush();
    this.pass(bytes);
  }

  flush(): void {
    this.pass(this.held.getBytes());
    this.held = new ByteWriter();
  }

  finish(): void {
    this.flush();
  }

  private pass(bytes: Uint8Array): void {
    this.write(bytes);
    this.passedOn += bytes.length;
  }
}
