/** What the host's functions need of the core that calls them. */

export interface CoreAccess {
  /** The address of the page that the core is working on, if it is known. */
  readonly pageUrl: string | undefined;
  /** The core's whole memory, valid until the next `reply`. */
  readonly bytes: Buffer;
  /** Decodes UTF-8. */
  string(start: number, end: number): string;
  /** Sets the bytes of the core's `reply`. */
  reply(answer: string | Uint8Array): void;
}
