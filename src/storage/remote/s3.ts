/** Asks S3, or a store like it, through AWS's client. */

import type { IncomingHttpHeaders } from "node:http";
import type { Readable } from "node:stream";
import {
  GetObjectCommand,
  HeadObjectCommand,
  ListObjectsV2Command,
  type ListObjectsV2CommandOutput,
  S3Client,
  type S3ClientConfig,
  type S3ServiceException,
} from "@aws-sdk/client-s3";
import type { FolderEntries } from "../folder-entries.js";
import type { ReadHooks } from "../stored-object.js";
import { codeOf, StorageError } from "../system-errors.js";
import { splitS3 } from "../urls.js";
import { type Answer, isSuccess, type Question, refusalOf, TransientError, versionFrom } from "./answer.js";
import { Retries } from "./retries.js";

const DEFAULT_REGION = "us-east-1";

interface Connection {
  client: S3Client;
  /** Why requests are not signed, if they are not. */
  unsigned?: string;
}

let settings: Promise<{ config: S3ClientConfig; unsigned?: string }> | undefined;
/** A client follows its bucket to another region, so buckets do not share one. */
const connections = new Map<string, Promise<Connection>>();

async function findSettings(): Promise<{ config: S3ClientConfig; unsigned?: string }> {
  // The warning is about later versions of the client, and would come once from each thread.
  process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED ??= "true";
  const usual = new S3Client().config;
  const config: S3ClientConfig = {
    region: await usual.region().catch(() => DEFAULT_REGION),
    followRegionRedirects: true,
    // Other stores seldom have a host name for each bucket.
    forcePathStyle: Boolean(process.env.AWS_ENDPOINT_URL_S3 || process.env.AWS_ENDPOINT_URL),
    responseChecksumValidation: "WHEN_REQUIRED",
    maxAttempts: 1,
  };
  try {
    await usual.credentials();
    return { config: { ...config, credentials: usual.credentials } };
  } catch (error) {
    // A public bucket needs none.
    const credentials = { accessKeyId: "", secretAccessKey: "" };
    const unsigned = `no credentials: ${(error as Error).message.split("\n")[0]}`;
    return { config: { ...config, credentials, signer: { sign: async (request) => request } }, unsigned };
  }
}

function connect(bucket: string): Promise<Connection> {
  settings ??= findSettings();
  const connection =
    connections.get(bucket) ?? settings.then(({ config, unsigned }) => ({ client: new S3Client(config), unsigned }));
  connections.set(bucket, connection);
  return connection;
}

/** The answer within an error of the client. Throws if there was none. */
function answerIn(thrown: unknown, { unsigned }: Connection): Answer {
  const { $response: response, name, message } = thrown as S3ServiceException;
  if (!response) throw codeOf(thrown) || name === "TimeoutError" ? thrown : new StorageError("unreadable", message);
  const answer = { status: response.statusCode, headers: response.headers as IncomingHttpHeaders };
  if (isSuccess(answer)) throw new TransientError("network", "the answer was cut short, or is not S3's");
  // The client has now set its clock by the server's.
  if (name === "RequestTimeTooSkewed") throw new TransientError("forbidden", "this machine's clock is wrong");
  const details = [/^[A-Z]/.test(name) && !/^(Unknown|NotFound)/.test(name) && name, answer.status === 403 && unsigned];
  return { ...answer, detail: details.filter(Boolean).join("; ") };
}

export async function askS3(path: string, { method, range, signal }: Question): Promise<Answer> {
  const [Bucket, Key] = splitS3(path);
  const connection = await connect(Bucket);
  const { client } = connection;
  try {
    const output =
      method === "GET"
        ? await client.send(new GetObjectCommand({ Bucket, Key, Range: range }), { abortSignal: signal })
        : await client.send(new HeadObjectCommand({ Bucket, Key }), { abortSignal: signal });
    const headers: IncomingHttpHeaders = {
      etag: output.ETag,
      "last-modified": output.LastModified?.toUTCString(),
      "content-length": output.ContentLength?.toString(),
      "content-range": output.ContentRange,
      "content-type": output.ContentType,
      "content-encoding": output.ContentEncoding,
    };
    const body = "Body" in output ? (output.Body as Readable) : undefined;
    return { status: output.ContentRange ? 206 : 200, headers, body };
  } catch (error) {
    return answerIn(error, connection);
  }
}

/** What lies directly under a prefix, through every page of the listing. `path` has no slash at its end. */
export async function readPrefix(path: string, hooks: ReadHooks, most?: number): Promise<FolderEntries> {
  const [Bucket, Prefix] = splitS3(`${path}/`);
  const retries = new Retries(Bucket, hooks);
  const listPage = async (token: string | undefined, signal: AbortSignal): Promise<ListObjectsV2CommandOutput> => {
    const connection = await connect(Bucket);
    // XML cannot hold every character that a key can.
    const query = {
      Bucket,
      Prefix,
      Delimiter: "/",
      EncodingType: "url",
      ContinuationToken: token,
      MaxKeys: most,
    } as const;
    return connection.client.send(new ListObjectsV2Command(query), { abortSignal: signal }).catch((error) => {
      throw refusalOf(answerIn(error, connection));
    });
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
