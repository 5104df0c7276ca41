/** The entry to inputs that are URLs. */

import type { Location, ReadHooks, StoredObject } from "../stored-object.js";
import { fileNameOf, isS3 } from "../urls.js";
import { type Answer, type Ask, extentOf, isSuccess, refusalOf, versionIn } from "./answer.js";
import { askFrom, RemoteObject } from "./remote-object.js";
import { Retries } from "./retries.js";
import { inTurn } from "./turns.js";

async function reach({ path, url = path }: Location, hooks: ReadHooks): Promise<[Ask, Retries]> {
  const send = isS3(path) ? (await import("./s3.js")).askS3 : (await import("./http.js")).askServer;
  return [(question) => send(url, question), new Retries(path.split("/")[2], hooks)];
}

export async function openRemote(location: Location, hooks: ReadHooks): Promise<StoredObject> {
  const object = await RemoteObject.open(...(await reach(location, hooks)));
  if (!object.contentEncoding) return object;
  try {
    return await (await import("./content-encoding.js")).decoded(object, fileNameOf(location.path));
  } catch (error) {
    object.close();
    throw error;
  }
}

/** A presigned URL is signed for GET alone, and some servers answer HEAD badly. They are asked for one byte. */
async function askAbout(ask: Ask, retries: Retries, signal: AbortSignal): Promise<Answer> {
  const head = await retries.watch(ask({ method: "HEAD", signal })).catch(() => undefined);
  if (head?.status === 429 || head?.status === 503) throw refusalOf(head);
  if (head && isSuccess(head) && (head.headers.etag || extentOf(head).size)) return head;
  const answer = await retries.watch(askFrom(ask, 0, 0, signal));
  if (extentOf(answer).length === 1) answer.body?.on("error", () => {}).resume();
  else answer.body?.destroy();
  return answer;
}

/** The object's size and version, without its content. Throws as opening it would. */
export async function describeRemote(location: Location, hooks: ReadHooks): Promise<Location> {
  const [ask, retries] = await reach(location, hooks);
  return inTurn(() =>
    retries.run(async (signal) => {
      const answer = await askAbout(ask, retries, signal);
      return { ...location, size: extentOf(answer).size, version: versionIn(answer) };
    }),
  );
}
