/**
 * Standard input and output for one page. Plain system calls are quicker to start and to run than Node's streams, which
 * take over only for a terminal, or for a pipe that its other end has made non-blocking.
 */

import { fstatSync, writeSync } from "node:fs";
import type { Writable } from "node:stream";
import { OutputError } from "./output-error.js";
import { codeOf } from "./system-errors.js";

const STDIN = 0;
const STDOUT = 1;

/** A terminal or `/dev/null`, as against a pipe or a file. */
export function isInputDevice(): boolean {
  return fstatSync(STDIN).isCharacterDevice();
}

export async function writeStandardOutput(bytes: Uint8Array, asStream: () => Writable): Promise<void> {
  let done = 0;
  try {
    try {
      if (!fstatSync(STDOUT).isCharacterDevice()) while (done < bytes.length) done += writeSync(STDOUT, bytes, done);
    } catch (error) {
      if (codeOf(error) !== "EAGAIN") throw error;
    }
    if (done === bytes.length) return;
    await new Promise<void>((resolve, reject) => {
      asStream().write(bytes.subarray(done), (error) => (error ? reject(error) : resolve()));
    });
  } catch (error) {
    throw new OutputError("the output", error);
  }
}
