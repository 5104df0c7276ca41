/** Drives one of Node's streaming decoders a piece at a time, so that its input and its errors have exact places. */

import type { Transform } from "node:stream";

export interface Step {
  /** In buffers that the caller may keep. */
  output: Buffer[];
  error?: Error | null;
}

export interface StepDecoder {
  /** The piece must stay as it is until the step is done. */
  write(piece: Buffer, isLast?: boolean): Step | Promise<Step>;
  close(): void;
}

/** Each step runs on Node's thread pool, so the caller can work on the output of the one before meanwhile. */
export function inSteps(stream: Transform): StepDecoder {
  const output: Buffer[] = [];
  let settle: (error?: Error | null) => void;
  stream.on("data", (bytes: Buffer) => output.push(bytes)).on("error", (error) => settle(error));
  return {
    write: (piece) =>
      new Promise((resolve) => {
        settle = (error) => resolve({ output: output.splice(0), error });
        stream.write(piece, settle);
      }),
    close: () => stream.destroy(),
  };
}
