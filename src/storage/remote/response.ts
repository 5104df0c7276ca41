/** A request for an object, the response of a web server or S3, and what that says of the object. */

import { type IncomingHttpHeaders, STATUS_CODES } from "node:http";
import type { Readable } from "node:stream";
import { StorageError } from "../system-errors.js";

export interface ObjectRequest {
  method: "GET" | "HEAD";
  /** The value of the `Range` header. */
  range?: string;
  signal: AbortSignal;
}

export interface ObjectResponse {
  status: number;
  headers: IncomingHttpHeaders;
  /** Of a GET that succeeded. */
  body?: Readable;
  /** The web address that answered, without secrets. */
  url?: string;
  /** What more is known of a refusal. */
  detail?: string;
}

/** Sends one request for one object, with no retry. Rejects only if no answer comes. */
export type Send = (request: ObjectRequest) => Promise<ObjectResponse>;

/** A failure that another try may get past. */
export class TransientError extends StorageError {
  constructor(
    reason: string,
    message: string,
    /** How long the server asked us to wait. */
    readonly delaySeconds = 0,
  ) {
    super(reason, message);
  }
}

const REASONS: Record<number, string> = { 401: "forbidden", 403: "forbidden", 404: "not-found", 410: "not-found" };

export function isSuccess({ status }: ObjectResponse): boolean {
  return status >= 200 && status < 300;
}

export function refusalOf({ status, headers, detail }: ObjectResponse): StorageError {
  const message = `the server answered ${status} ${STATUS_CODES[status] ?? ""}`.trim() + (detail ? ` (${detail})` : "");
  const isTransient = status === 408 || status === 429 || (status >= 500 && status !== 501);
  if (!isTransient) return new StorageError(REASONS[status] ?? "http-error", message);
  return new TransientError("http-error", message, delayOf(headers));
}

/** `Retry-After` is seconds or a date. A date is by the server's clock, which ours may not agree with. */
function delayOf({ "retry-after": after = "", date = "" }: IncomingHttpHeaders): number {
  if (!Number.isNaN(Number(after))) return Number(after);
  return (Date.parse(after) - (Date.parse(date) || Date.now())) / 1000 || 0;
}

export interface Extent {
  /** Where the body starts in the object. */
  start: number;
  /** Of the whole object. */
  size: number | undefined;
  /** Of the body. */
  length: number | undefined;
}

export function extentOf({ status, headers }: ObjectResponse): Extent {
  if (status !== 206) {
    const length = headers["content-length"] === undefined ? undefined : Number(headers["content-length"]);
    return { start: 0, size: length, length };
  }
  const [, start, last, size] = /^bytes[ =](\d+)-(\d+)\/(?:(\d+)|\*)$/i.exec(headers["content-range"] ?? "") ?? [];
  if (start === undefined) throw new StorageError("http-error", "the server sent a range, and did not say which");
  return {
    start: Number(start),
    size: size === undefined ? undefined : Number(size),
    length: Number(last) + 1 - Number(start),
  };
}

/** An S3 listing and the object's own headers must give the same. */
export function versionFrom(etag: string | undefined, size: number | undefined, date: Date): string | undefined {
  if (etag) return `etag ${etag.replace(/^W\/|"/g, "")}`;
  return Number.isNaN(date.getTime()) ? undefined : `${size ?? "?"} ${Math.floor(date.getTime() / 1000)}`;
}

export function versionIn(response: ObjectResponse): string | undefined {
  return versionFrom(response.headers.etag, extentOf(response).size, new Date(response.headers["last-modified"] ?? ""));
}
