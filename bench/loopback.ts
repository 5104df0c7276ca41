/** Serves a file over HTTP on loopback. The caller's thread may wait for a run, so the server has one of its own. */

import { once } from "node:events";
import { basename, join } from "node:path";
import { Worker } from "node:worker_threads";

export async function serveFile(path: string): Promise<{ url: string; close(): Promise<unknown> }> {
  const server = new Worker(join(import.meta.dirname, "file-server.mjs"), { workerData: path, execArgv: [] });
  const [port] = await once(server, "message");
  return { url: `http://127.0.0.1:${port}/${basename(path)}`, close: () => server.terminate() };
}
