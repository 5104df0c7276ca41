/** Chooses the sink of a batch, and loads only that. */

import type { MessagePort } from "node:worker_threads";
import type { Document } from "../document/document.js";
import type { FolderSinkContext } from "./folder-sink.js";
import { loadCodec, type OutputOptions } from "./formats.js";
import type { PartWriter, WriteBytes } from "./part-format.js";
import type { Destination } from "./receipt.js";
import { NullSink, type Sink } from "./sink.js";

/** A batch goes into a folder, to a port, or with neither, nowhere. */
export interface SinkContext extends Omit<FolderSinkContext, "destination"> {
  destination: Destination | undefined;
  port: MessagePort | undefined;
  /** The port takes blocks of records, and not JSONL. */
  sendsRecords: boolean | undefined;
}

async function portWriter(
  settings: OutputOptions,
  sendsRecords: boolean,
): Promise<(write: WriteBytes) => PartWriter<Document>> {
  if (sendsRecords) return (await import("./record-blocks.js")).recordBlockWriter;
  const codec = await loadCodec(settings);
  return (write) => {
    const writer = codec.createWriter(write);
    return {
      add: (document) => writer.add(codec.encode(document)),
      flush: () => writer.flush?.(),
      end: () => writer.end(),
    };
  };
}

export async function createSink({ destination, port, sendsRecords = false, ...context }: SinkContext): Promise<Sink> {
  const { settings } = context;
  if (port)
    return new (await import("./record-port.js")).RecordPortSink(port, await portWriter(settings, sendsRecords));
  if (destination === undefined) return new NullSink();
  if (settings.format === "txt") return new (await import("./text-files.js")).TextFileSink({ ...context, destination });
  return new (await import("./part-files.js")).PartFileSink({ ...context, destination }, await loadCodec(settings));
}
