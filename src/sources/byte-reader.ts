/** Takes exact numbers of bytes from a stream of chunks, without a copy when they lie within one chunk. */

export interface Chunk {
  bytes: Buffer;
  /** Set on the first chunk of a gzip member: where that member starts in the file. */
  memberOffset?: number;
}

export class ByteReader {
  /** How many bytes have been consumed. */
  position = 0;
  /** The last gzip member that the stream has reached: its offset in the file, and the position of its first byte. */
  member: { offset: number; position: number } | undefined;
  private bytes: Buffer = Buffer.alloc(0);
  private received = 0;

  constructor(private readonly chunks: AsyncGenerator<Chunk>) {}

  /** The bytes ahead, without consuming them: `length` or more, unless the stream ends first. */
  async peek(length: number): Promise<Buffer> {
    if (this.bytes.length >= length) return this.bytes;
    const parts = this.bytes.length > 0 ? [this.bytes] : [];
    while (this.received - this.position < length) {
      const bytes = await this.receive();
      if (!bytes) break;
      if (bytes.length > 0) parts.push(bytes);
    }
    this.bytes = parts.length === 1 ? parts[0] : Buffer.concat(parts);
    return this.bytes;
  }

  /** Consumes bytes that `peek` has shown. */
  advance(length: number): void {
    this.bytes = this.bytes.subarray(length);
    this.position += length;
  }

  /** The next `length` bytes, or undefined if the stream ends first. */
  async read(length: number): Promise<Buffer | undefined> {
    const ahead = this.bytes;
    if (ahead.length >= length) {
      this.advance(length);
      return ahead.subarray(0, length);
    }
    const target = Buffer.allocUnsafe(length);
    return (await this.consume(length, target)) ? target : undefined;
  }

  /** Passes over bytes without holding them. False if the stream ends first. */
  skip(length: number): Promise<boolean> {
    return this.consume(length);
  }

  async close(): Promise<void> {
    await this.chunks.return(undefined);
  }

  private async consume(length: number, target?: Buffer): Promise<boolean> {
    for (let done = 0; ; ) {
      const count = Math.min(length - done, this.bytes.length);
      if (target) this.bytes.copy(target, done, 0, count);
      this.advance(count);
      done += count;
      if (done === length) return true;
      const bytes = await this.receive();
      if (!bytes) return false;
      this.bytes = bytes;
    }
  }

  private async receive(): Promise<Buffer | undefined> {
    const { done, value } = await this.chunks.next();
    if (done) return undefined;
    if (value.memberOffset !== undefined) this.member = { offset: value.memberOffset, position: this.received };
    this.received += value.bytes.length;
    return value.bytes;
  }
}
