/** A web server on loopback that can misbehave in the ways that real ones do. */

import { createServer } from "node:http";
import { crc32 } from "node:zlib";
import { onTestFinished } from "vitest";

/**
 * `files` maps a path to its content. `quirks(request, number)` may return:
 * `status` and `headers`; `dropAfter` or `stallAfter`, in bytes of the body; `mostBytes` of a range; and
 * `ignoresRanges`, `isChunked` or `isSilent`.
 */
export async function serve(files, quirks = (_request, _number) => ({})) {
  const site = { files, url: "", requests: [], connections: 0, sentBytes: 0 };
  const server = createServer((request, response) => {
    const path = new URL(request.url, "http://host").pathname;
    const seen = { method: request.method, url: request.url, path, ...request.headers, at: performance.now() };
    const quirk = quirks(seen, site.requests.push(seen) - 1) ?? {};
    if (quirk.isSilent) return;
    if (quirk.status) return void response.writeHead(quirk.status, quirk.headers).end();
    if (!(path in files)) return void response.writeHead(404).end();

    const content = Buffer.from(files[path]);
    const [, from, to] = (!quirk.ignoresRanges && /^bytes=(\d+)-(\d*)$/.exec(seen.range)) || [];
    const start = Number(from ?? 0);
    if (from && start >= content.length) return void response.writeHead(416).end();
    const end = Math.min(content.length, to ? Number(to) + 1 : Infinity, start + (quirk.mostBytes ?? Infinity));
    const headers = {
      etag: `"${crc32(content)}"`,
      "content-length": quirk.isChunked ? undefined : end - start,
      "content-range": from && `bytes ${start}-${end - 1}/${content.length}`,
      ...quirk.headers,
    };
    response.writeHead(
      from ? 206 : 200,
      Object.fromEntries(Object.entries(headers).filter(([, v]) => v !== undefined)),
    );
    if (request.method === "HEAD") return void response.end();
    const body = content.subarray(start, Math.min(end, start + (quirk.dropAfter ?? quirk.stallAfter ?? Infinity)));
    site.sentBytes += body.length;
    if (body.length === end - start) return void response.end(body);
    response.write(body, () => quirk.dropAfter === undefined || request.socket.end());
  });
  server.on("connection", () => site.connections++);
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => server.close().closeAllConnections());
  site.url = `http://127.0.0.1:${server.address().port}`;
  return site;
}
