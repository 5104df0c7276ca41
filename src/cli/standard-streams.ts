/**
 * Standard input and output for one page. Plain system calls are quicker to start and to run than Node's streams, which
 * take over only for a terminal, or for a pipe that its other end has made non-blocking.
 */

import { fstatSync, writeSync } from "node:fs";
import { OutputError } from "../sinks/sink.js";
import { fileChunks } from "../sources/page-file.js";
import { codeOf } from "../storage/system-errors.js";
import { standardOutput } from "./terminal.js";

const STDIN = 0;
const STDOUT = 1;

export async function* inputChunks(): AsyncGenerator<Buffer> {
  try {
    if (!fstatSync(STDIN).isCharacterDevice()) return yield* fileChunks(STDIN, null);
  } catch (error) {
    if (codeOf(error) === "EOF") return;
    if (codeOf(error) !== "EAGAIN") throw error;
  }
  yield* process.stdin;
}

export async function writeOutput(bytes: Uint8Array): Promise<void> {
  let done = 0;
  try {
    try {
      if (!fstatSync(STDOUT).isCharacterDevice()) while (done < bytes.length) done += writeSync(STDOUT, bytes, done);
    } catch (error) {
      if (codeOf(error) !== "EAGAIN") throw error;
    }
    if (done === bytes.length) return;
    await new Promise<void>((resolve, reject) => {
      standardOutput().write(bytes.subarray(done), (error) => (error ? reject(error) : resolve()));
    });
  } catch (error) {
    throw new OutputError("the output", error);
  }
}
