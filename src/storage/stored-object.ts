/** The one interface behind which the bytes of an input stand, wherever they live. */

/** An input, as the listing gives it. */
export interface Location {
  /** The spelling that ids, logs and the state use: a path, `-`, or a URL without its secrets. */
  path: string;
  /** The URL to fetch, if it holds more than `path` does. It is never shown or stored. */
  url?: string;
  /** Standard input, or a pipe that was named. It can be read only once. */
  isStream?: boolean;
  /** Where the listing has told them already. */
  size?: number;
  version?: string;
}

export interface StoredObject {
  /** Undefined for a pipe, or a server that does not say. */
  readonly size: number | undefined;
  /** Differs whenever the bytes may. Undefined if nothing tells. */
  readonly version: string | undefined;
  /** The file system that holds a local file. */
  readonly device: number | undefined;
  /** `local`: any read is cheap. `ranges`: a jump costs a request. `stream`: reads can only go forward. */
  readonly access: "local" | "ranges" | "stream";
  /** Reads from `position` into `target`. The count may be short, and is 0 only at the end. */
  read(target: Uint8Array, position: number): number | Promise<number>;
  close(): void;
}
