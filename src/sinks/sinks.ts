/** Chooses the sink of a batch, and loads only that. */

import type { MessagePort } from "node:worker_threads";
import type { FolderSinkContext } from "./folder-sink.js";
import { loadCodec } from "./formats.js";
import type { Destination } from "./receipt.js";
import { NullSink, type Sink } from "./sink.js";

/** A batch goes into a folder, to a port, or with neither, nowhere. */
export interface SinkContext extends Omit<FolderSinkContext, "destination"> {
  destination: Destination | undefined;
  port: MessagePort | undefined;
}

export async function createSink({ destination, port, ...context }: SinkContext): Promise<Sink> {
  const { settings } = context;
  if (port) return new (await import("./record-port.js")).RecordPortSink(port, await loadCodec(settings));
  if (destination === undefined) return new NullSink();
  if (settings.format === "txt") return new (await import("./text-files.js")).TextFileSink({ ...context, destination });
  return new (await import("./part-files.js")).PartFileSink({ ...context, destination }, await loadCodec(settings));
}
