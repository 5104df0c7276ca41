/** Asks a web server. Not through `fetch`, which undoes compression unasked and so hides the offsets that ranges count. */

import type { IncomingMessage } from "node:http";
import { StorageError } from "../system-errors.js";
import { withoutSecrets } from "../urls.js";
import { isSuccess, type ObjectRequest, type ObjectResponse } from "./response.js";

const REDIRECTS = [301, 302, 303, 307, 308];
const MOST_REDIRECTS = 20;
const LARGEST_HEADER_BYTES = 256 << 10;

/** Every request starts at `address`, since the address that it is sent on to may be signed for a short time. */
export async function sendToServer(address: string, request: ObjectRequest): Promise<ObjectResponse> {
  if (!URL.canParse(address)) throw new StorageError("bad-url", "this is not a valid URL");
  let url = new URL(address);
  // Node decodes a password, and throws at a `%` that starts no escape.
  url.password = url.password.replace(/%(?![\da-f]{2})/gi, "%25");
  for (let redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
    const message = await sendOnce(url, request);
    const { statusCode: status = 0, headers } = message;
    // Of two types the last counts, as in a browser. Node keeps the first.
    headers["content-type"] = message.headersDistinct["content-type"]?.at(-1);
    const response = { status, headers, url: withoutSecrets(url.href) };
    if (isSuccess(response) && request.method === "GET") return { ...response, body: message };
    discard(message, request);
    if (!REDIRECTS.includes(status) || headers.location === undefined) return response;
    url = redirected(url, headers.location);
  }
  throw new StorageError("http-error", `the server redirected more than ${MOST_REDIRECTS} times`);
}

async function sendOnce(url: URL, { method, range, signal }: ObjectRequest): Promise<IncomingMessage> {
  const { request } = url.protocol === "https:" ? await import("node:https") : await import("node:http");
  const headers = { "user-agent": "corpus-extract", accept: "*/*", "accept-encoding": "identity" };
  return new Promise((resolve, reject) => {
    const options = { method, signal, maxHeaderSize: LARGEST_HEADER_BYTES };
    request(url, { ...options, headers: range ? { ...headers, range } : headers }, resolve)
      .on("error", reject)
      .end();
  });
}

/** An answer with no body leaves its connection fit for the next request. */
function discard(message: IncomingMessage, { method }: ObjectRequest): void {
  if (method === "HEAD" || message.complete) message.resume();
  else message.destroy();
}

function redirected(from: URL, location: string): URL {
  // Node reads a header as Latin-1, and servers write this one in UTF-8.
  const target = location.replace(/[\x80-\xff]/g, (byte) => `%${byte.charCodeAt(0).toString(16).toUpperCase()}`);
  const url = URL.canParse(target, from.href) ? new URL(target, from) : undefined;
  if (!url || !/^https?:$/.test(url.protocol)) {
    throw new StorageError("http-error", "the server redirected to something that is not a web address");
  }
  // A password goes only to the server that it was given for.
  if (url.origin === from.origin && url.username === "") [url.username, url.password] = [from.username, from.password];
  return url;
}
