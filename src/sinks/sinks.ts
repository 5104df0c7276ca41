/** Chooses the sink of a run, and loads only that. */

import type { MessagePort } from "node:worker_threads";
import { type Compression, loadEncoder, type PartFormat, partExtension } from "./encoders.js";
import type { Destination } from "./receipts.js";
import type { Sink } from "./sink.js";
import { TextFileSink } from "./text-files.js";

export interface SinkOptions {
  format: "txt" | PartFormat;
  compress?: Compression;
  page: { markdown?: boolean };
}

/** Where one batch goes: into a folder, to a port, or with neither, nowhere. */
export interface SinkTarget {
  destination?: Destination;
  /** The name of the batch's parts. */
  group?: string;
  port?: MessagePort;
}

const nothing = (): undefined => {};

/** For timing extraction alone. */
const NO_SINK: Sink = {
  needsLabels: false,
  beginFile: nothing,
  append: nothing,
  commit: nothing,
  discard: nothing,
  endFile: nothing,
  end: () => true,
};

export function textExtension({ page }: SinkOptions): string {
  return page.markdown ? ".md" : ".txt";
}

export async function createSink(options: SinkOptions, { destination, group, port }: SinkTarget): Promise<Sink> {
  const { format, compress } = options;
  if (format === "txt") return destination ? new TextFileSink(destination, textExtension(options)) : NO_SINK;
  const createEncoder = await loadEncoder(format, compress);
  if (port) return new (await import("./record-port.js")).RecordPortSink(port, createEncoder);
  if (!destination) return NO_SINK;
  const { PartFileSink } = await import("./part-files.js");
  return new PartFileSink(destination, group as string, partExtension(format, compress), createEncoder);
}
