/** The one interface behind which the bytes of an input stand, wherever they live. */

/** An input, as the listing gives it. */
export interface Location {
  /** The spelling that ids, logs and the state use: a path, `-`, or a URL without its secrets. */
  path: string;
  /** The URL to fetch, if it holds more than `path` does. It is never shown or stored. */
  url?: string;
  /** Standard input, or a pipe that was named. It can be read only once. */
  isStream?: boolean;
  /** It was given by itself, and not found in a folder, a glob or a list. */
  isNamed?: boolean;
  /** Where the listing has told them already. */
  size?: number;
  version?: string;
  /** Its first bytes are HTML, whatever its name says. */
  isPage?: boolean;
  /** The page's address on the web, where its folder's was given. */
  pageUrl?: string;
}

/** How a caller takes part in the waits for a pipe or a server. */
export interface ReadHooks {
  /** Asked ten times a second during a wait, which fails once it is true. */
  isStopping?(): boolean;
  /** Called as each wait begins and ends. */
  onWait?(isWaiting: boolean): void;
  /** The thread has nothing else to do, so a pipe may hold it. That starts quicker. Looked at for each read. */
  mayBlock?: boolean;
}

export interface StoredObject {
  /** Undefined for a pipe, or a server that does not say. */
  readonly size: number | undefined;
  /** Differs whenever the bytes may. Undefined if nothing tells. */
  readonly version: string | undefined;
  /** The file system that holds a local file. */
  readonly device: number | undefined;
  /**
   * `local`: any read is cheap. `ranges`: a jump costs a request. `stream`: reads should only go forward. A pipe cannot
   * go back at all, and a server that ignores ranges sends everything again.
   */
  readonly access: "local" | "ranges" | "stream";
  /** False for a pipe or a device that was opened as a file. */
  readonly isRegular?: boolean;
  /** The `Content-Type` that a server gave. */
  readonly contentType?: string;
  /** A `Content-Encoding` is being undone, so a read may throw a `SpoiledEncoding`. */
  readonly isEncoded?: boolean;
  /** The web address that answered, after redirects and without secrets. */
  readonly url?: string;
  /** Reads from `position` into `target`. The count may be short, and is 0 only at the end. */
  read(target: Uint8Array, position: number): number | Promise<number>;
  close(): void;
}

/** All that reading needs of an object. */
export type ReadableObject = Pick<StoredObject, "size" | "access" | "read">;

/** Shorter than `length` only if the object ends first. The bytes have memory of their own, from its start. */
export async function readRange(object: Pick<StoredObject, "read">, start: number, length: number): Promise<Buffer> {
  const bytes = Buffer.allocUnsafeSlow(length);
  let filled = 0;
  for (let count = 1; count > 0 && filled < length; filled += count) {
    count = await object.read(bytes.subarray(filled), start + filled);
  }
  return bytes.subarray(0, filled);
}
