/** The entry to inputs that are URLs. */

import type { Location, ReadHooks, StoredObject } from "../stored-object.js";
import { fileNameOf, isS3 } from "../urls.js";
import { getRange, RemoteObject } from "./remote-object.js";
import { withinRequestLimit } from "./request-limit.js";
import { extentOf, isSuccess, type ObjectResponse, refusalOf, type Send, versionIn } from "./response.js";
import { Retries } from "./retries.js";

async function connectionTo({ path, url = path }: Location, hooks: ReadHooks): Promise<[Send, Retries]> {
  const sendTo = isS3(path) ? (await import("./s3.js")).sendToS3 : (await import("./http.js")).sendToServer;
  return [(request) => sendTo(url, request), new Retries(path.split("/")[2], hooks)];
}

export async function openRemote(location: Location, hooks: ReadHooks): Promise<StoredObject> {
  const object = await RemoteObject.open(...(await connectionTo(location, hooks)));
  if (!object.contentEncoding) return object;
  try {
    return await (await import("./content-encoding.js")).withoutContentEncoding(object, fileNameOf(location.path));
  } catch (error) {
    object.close();
    throw error;
  }
}

/** A presigned URL is signed for GET alone, and some servers answer HEAD badly. They are asked for one byte. */
async function getHeaders(send: Send, retries: Retries, signal: AbortSignal): Promise<ObjectResponse> {
  const head = await retries.watch(send({ method: "HEAD", signal })).catch(() => undefined);
  if (head?.status === 429 || head?.status === 503) throw refusalOf(head);
  if (head && isSuccess(head) && (head.headers.etag || extentOf(head).size)) return head;
  const response = await retries.watch(getRange(send, 0, 0, signal));
  if (extentOf(response).length === 1) response.body?.on("error", () => {}).resume();
  else response.body?.destroy();
  return response;
}

/** The object's size and version, without its content. Throws as opening it would. */
export async function describeRemote(location: Location, hooks: ReadHooks): Promise<Location> {
  const [send, retries] = await connectionTo(location, hooks);
  return withinRequestLimit(() =>
    retries.run(async (signal) => {
      const response = await getHeaders(send, retries, signal);
      return { ...location, size: extentOf(response).size, version: versionIn(response) };
    }),
  );
}
