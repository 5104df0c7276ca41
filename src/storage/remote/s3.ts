/** Asks S3, or a store like it, for objects and listings. */

import type { IncomingHttpHeaders } from "node:http";
import type { Readable } from "node:stream";
import {
  GetObjectCommand,
  type GetObjectCommandOutput,
  HeadObjectCommand,
  ListObjectsV2Command,
  type ListObjectsV2CommandOutput,
} from "@aws-sdk/client-s3";
import type { FolderEntries } from "../folder-entries.js";
import type { ReadHooks } from "../stored-object.js";
import { StorageError } from "../system-errors.js";
import { splitS3 } from "../urls.js";
import { type ObjectRequest, type ObjectResponse, refusalOf, versionFrom } from "./response.js";
import { Retries } from "./retries.js";
import { withClient } from "./s3-client.js";

export async function sendToS3(path: string, { method, range, signal }: ObjectRequest): Promise<ObjectResponse> {
  const [Bucket, Key] = splitS3(path);
  const output = await withClient(
    Bucket,
    (client): Promise<GetObjectCommandOutput> =>
      method === "GET"
        ? client.send(new GetObjectCommand({ Bucket, Key, Range: range }), { abortSignal: signal })
        : client.send(new HeadObjectCommand({ Bucket, Key }), { abortSignal: signal }),
  );
  if ("status" in output) return output;
  const headers: IncomingHttpHeaders = {
    etag: output.ETag,
    "last-modified": output.LastModified?.toUTCString(),
    "content-length": output.ContentLength?.toString(),
    "content-range": output.ContentRange,
    // Tools that upload add this charset to every page without looking at it.
    "content-type": output.ContentType?.replace(/;\s*charset=utf-8$/i, ""),
    "content-encoding": output.ContentEncoding,
  };
  return { status: output.ContentRange ? 206 : 200, headers, body: output.Body as Readable | undefined };
}

/** What lies directly under a prefix, through every page of the listing. `path` has no slash at its end. */
export async function readPrefix(path: string, hooks: ReadHooks, most?: number): Promise<FolderEntries> {
  const [Bucket, Prefix] = splitS3(`${path}/`);
  const retries = new Retries(Bucket, hooks);
  const listPage = async (token: string | undefined, signal: AbortSignal): Promise<ListObjectsV2CommandOutput> => {
    // XML cannot hold every character that a key can.
    const query = {
      Bucket,
      Prefix,
      Delimiter: "/",
      EncodingType: "url",
      ContinuationToken: token,
      MaxKeys: most,
    } as const;
    const page = await withClient(Bucket, (client) =>
      client.send(new ListObjectsV2Command(query), { abortSignal: signal }),
    );
    if ("status" in page) throw refusalOf(page);
    return page;
  };
  const objects: NonNullable<FolderEntries["objects"]> = new Map();
  const folders = new Set<string>();
  let token: string | undefined;
  do {
    const page = await retries.run((signal) => retries.watch(listPage(token, signal)));
    const nameOf = (key = ""): string =>
      (page.EncodingType === "url" ? decodeURIComponent(key.replaceAll("+", " ")) : key).slice(Prefix.length);
    for (const { Key, Size: size, ETag, LastModified = new Date(Number.NaN) } of page.Contents ?? []) {
      objects.set(nameOf(Key), { size, version: versionFrom(ETag, size, LastModified) });
    }
    for (const common of page.CommonPrefixes ?? []) folders.add(nameOf(common.Prefix).slice(0, -1));
    if (page.IsTruncated && (page.NextContinuationToken || token) === token) {
      throw new StorageError("http-error", "the server cut the listing short, and gave no way to go on");
    }
    token = page.IsTruncated ? page.NextContinuationToken : undefined;
  } while (token !== undefined && objects.size + folders.size < (most ?? Infinity));
  // The console marks a folder with an empty object of the folder's name.
  objects.delete("");
  return { files: [...objects.keys()].sort(), folders: [...folders].sort(), links: new Set(), objects };
}
