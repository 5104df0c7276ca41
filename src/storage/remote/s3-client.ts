/** Sets up AWS's client for a bucket, and turns its errors into answers. */

import type { IncomingHttpHeaders } from "node:http";
import { S3Client, type S3ClientConfig, type S3ServiceException } from "@aws-sdk/client-s3";
import { codeOf, StorageError } from "../system-errors.js";
import { isSuccess, type ObjectResponse, TransientError } from "./response.js";

const DEFAULT_REGION = "us-east-1";
const WRONG_REGION = [301, 307, 400];

interface Account {
  config: S3ClientConfig & { region: string };
  /** Why requests are not signed, if they are not. */
  unsigned?: string;
}

let account: Promise<Account> | undefined;
const clients = new Map<string, S3Client>();
/** The client can follow a bucket to its region too, but forgets it, and so sends every request twice. */
const regions = new Map<string, string>();

async function findAccount(): Promise<Account> {
  // The warning is about later versions of the client, and would come once from each thread.
  process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED ??= "true";
  const usual = new S3Client().config;
  const config = {
    region: await usual.region().catch(() => DEFAULT_REGION),
    // Other stores seldom have a host name for each bucket.
    forcePathStyle: Boolean(process.env.AWS_ENDPOINT_URL_S3 || process.env.AWS_ENDPOINT_URL),
    responseChecksumValidation: "WHEN_REQUIRED",
    maxAttempts: 1,
  } as const;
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

/** Gives what `send` gives, or the answer with which the server refused. Rejects if there was no answer. */
export async function withClient<Output>(
  bucket: string,
  send: (client: S3Client) => Promise<Output>,
  mayMove = true,
): Promise<Output | ObjectResponse> {
  account ??= findAccount();
  const { config, unsigned } = await account;
  const region = regions.get(bucket) ?? config.region;
  const client = clients.get(region) ?? new S3Client({ ...config, region });
  clients.set(region, client);
  try {
    return await send(client);
  } catch (error) {
    const response = responseIn(error, unsigned);
    const home = `${response.headers["x-amz-bucket-region"] ?? region}`;
    if (!mayMove || home === region || !WRONG_REGION.includes(response.status)) return response;
    regions.set(bucket, home);
    return withClient(bucket, send, false);
  }
}

function responseIn(thrown: unknown, unsigned: string | undefined): ObjectResponse {
  const { $response: raw, name, message } = thrown as S3ServiceException;
  if (!raw) throw codeOf(thrown) || name === "TimeoutError" ? thrown : new StorageError("unreadable", message);
  const response = { status: raw.statusCode, headers: raw.headers as IncomingHttpHeaders };
  if (isSuccess(response)) throw new TransientError("network", "the answer was cut short, or is not S3's");
  // The client has now set its clock by the server's.
  if (name === "RequestTimeTooSkewed") throw new TransientError("forbidden", "this machine's clock is wrong");
  // Only the error's code is shown, since its message may quote the signature.
  const details = [!/^(\d|Unknown|NotFound)/.test(name) && name, response.status < 404 && unsigned];
  return { ...response, detail: details.filter(Boolean).join("; ") };
}
