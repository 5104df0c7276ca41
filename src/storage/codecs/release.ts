/**
 * Frees a decoder's output at once. zlib makes a new buffer for each call, and left to the collector those bring on a
 * full collection every few dozen megabytes, which takes a fifth as long as inflating them.
 */

let closedPort: InstanceType<typeof MessageChannel>["port1"] | undefined;

/** Frees all that the call of zlib gave which gave these bytes. Nothing may read it again. */
export function release(bytes: Buffer): void {
  // A small buffer is a slice of Node's pool.
  if (bytes.buffer.byteLength <= 2 * Buffer.poolSize) return;
  if (!closedPort) {
    closedPort = new MessageChannel().port1;
    closedPort.close();
  }
  // A message that nobody can receive is dropped, with the memory that was transferred to it.
  closedPort.postMessage(null, [bytes.buffer as ArrayBuffer]);
}
