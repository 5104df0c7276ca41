/** A thread that serves one file on loopback, with ranges. It reuses one buffer, to leave the cores to the client. */

import { openSync, readSync, statSync } from "node:fs";
import { createServer } from "node:http";
import { parentPort, workerData as path } from "node:worker_threads";

const file = openSync(path, "r");
const { size } = statSync(path);

const server = createServer((request, response) => {
  const [, from, to] = /^bytes=(\d+)-(\d*)$/.exec(request.headers.range ?? "") ?? [];
  let position = Number(from ?? 0);
  const end = to ? Math.min(Number(to) + 1, size) : size;
  if (from) response.setHeader("content-range", `bytes ${position}-${end - 1}/${size}`);
  response.writeHead(from ? 206 : 200, { etag: '"1"', "content-length": end - position });
  const buffer = Buffer.allocUnsafe(1 << 20);
  const send = (error) => {
    if (error || response.destroyed || position === end || request.method === "HEAD") return response.end();
    const count = readSync(file, buffer, 0, Math.min(buffer.length, end - position), position);
    position += count;
    response.write(buffer.subarray(0, count), send);
  };
  send();
});
server.listen(0, "127.0.0.1", () => parentPort.postMessage(server.address().port));
