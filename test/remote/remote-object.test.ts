/** An object behind HTTP gives its very bytes or a clear failure, whatever the server does. */

import { createHash } from "node:crypto";
import { brotliCompressSync, deflateRawSync, deflateSync, gzipSync } from "node:zlib";
import { describe, expect, test, vi } from "vitest";
import { isGone, openObject, versionOf } from "../../src/storage/storage.js";
import { readRange } from "../../src/storage/stored-object.js";
import { serve } from "./web-server.js";

const noise = (seed, size) => createHash("shake128", { outputLength: size }).update(seed).digest();
const BYTES = noise("a", 3_000_000);
const DATE = "Sat, 18 May 2024 01:58:10 GMT";
const NO_VERSION = { etag: undefined };

async function download(path, hooks?) {
  const object = await openObject({ path }, hooks);
  try {
    return await readRange(object, 0, BYTES.length * 2);
  } finally {
    object.close();
  }
}

const startsOf = (site) => site.requests.map(({ range }) => Number(/\d+/.exec(range)));

describe("reading", () => {
  test.each([
    ["behaves", {}, 1],
    ["drops every answer", { dropAfter: 700_000 }, 5],
    ["stalls in every answer", { stallAfter: 1_100_000 }, 3],
    ["sends short ranges", { mostBytes: 1_000_000 }, 3],
    ["drops, and gives no version", { dropAfter: 700_000, headers: NO_VERSION }, 5],
  ])("goes on from its offset when the server %s", async (_name, quirk, requests) => {
    vi.stubEnv("CORPUS_EXTRACT_STALL_SECONDS", "0.3");
    const site = await serve({ "/a": BYTES }, () => quirk);
    expect(BYTES.equals(await download(`${site.url}/a`))).toBe(true);
    expect(site.requests.length).toBeGreaterThanOrEqual(requests);
    expect(new Set(startsOf(site).slice(0, requests)).size).toBe(requests);
    if (requests === 1) expect(site.requests).toHaveLength(1);
  });

  test.each([{}, { isChunked: true }, { isChunked: true, headers: NO_VERSION }])(
    "starts again when the server drops and ignores ranges: %j",
    async (quirk) => {
      const drops = [900_000, 500_000, 2_000_000];
      const site = await serve({ "/a": BYTES }, (_, n) => ({ ignoresRanges: true, dropAfter: drops[n], ...quirk }));
      expect(BYTES.equals(await download(`${site.url}/a`))).toBe(true);
    },
  );

  test.each([
    ["ranges", {}],
    ["stream", { ignoresRanges: true }],
  ])("may jump and overlap with access by %s", async (access, quirk) => {
    const site = await serve({ "/a": BYTES }, () => quirk);
    const object = await openObject({ path: `${site.url}/a` });
    expect(object).toMatchObject({ access, size: BYTES.length });
    const reads = [2_900_000, 5, 100_000, 2_999_999, 3_000_000].map(async (position) => {
      const target = Buffer.alloc(1);
      expect(target.subarray(0, await object.read(target, position))).toEqual(BYTES.subarray(position, position + 1));
    });
    await Promise.all(reads);
    object.close();
    expect(startsOf(site)).toEqual(access === "ranges" ? [0, 2_900_000, 5, 2_999_999] : [0, 5]);
  });

  test("asks for little after a jump, and for the rest if reading goes on", async () => {
    const site = await serve({ "/a": BYTES });
    const object = await openObject({ path: `${site.url}/a` });
    const rest = Buffer.alloc(1_500_000);
    for (let at = 0; at < rest.length; ) at += await object.read(rest.subarray(at, at + 99_000), 1_500_000 + at);
    object.close();
    expect(rest.equals(BYTES.subarray(1_500_000))).toBe(true);
    expect(site.requests.map(({ range }) => range)).toEqual(["bytes=0-", "bytes=1500000-1762143", "bytes=1762144-"]);
  });

  test("small objects share a connection, and may be empty", async () => {
    const site = await serve({ "/a": "abc", "/empty": "" });
    for (let turn = 0; turn < 20; turn++) expect(`${await download(`${site.url}/a`)}`).toBe("abc");
    expect(site.connections).toBeLessThan(3);
    expect(await download(`${site.url}/empty`)).toHaveLength(0);
  });

  test.each([
    ["an ETag", {}],
    ["a date", { etag: undefined, "last-modified": (number) => new Date(number * 1000).toUTCString() }],
    ["nothing but its bytes", NO_VERSION],
  ])("fails if the object changes, as %s shows", async (_name, headers) => {
    const site = await serve({ "/a": BYTES }, (_, number) => {
      if (number > 0) site.files["/a"] = noise("b", BYTES.length);
      return { dropAfter: 100_000, headers: { ...headers, "last-modified": headers["last-modified"]?.(number) } };
    });
    await expect(download(`${site.url}/a`)).rejects.toMatchObject({ reason: "changed" });
  });

  test.each([
    ["gzip", gzipSync],
    ["br", brotliCompressSync],
    ["deflate", deflateSync],
    ["deflate", deflateRawSync],
    ["gzip", (bytes) => bytes],
    ["utf-8", (bytes) => bytes],
  ])("undoes Content-Encoding: %s, across a drop", async (coding, encode) => {
    const content = BYTES.subarray(0, 50_000);
    const site = await serve({ "/a": encode(content) }, () => ({
      dropAfter: 20_000,
      headers: { "content-encoding": coding },
    }));
    expect(content.equals(await download(`${site.url}/a`))).toBe(true);
  });

  test("leaves a .gz file as it is on disk, whether it is labelled or compressed again", async () => {
    const stored = gzipSync("abc");
    const files = { "/once.gz": stored, "/twice.gz": gzipSync(stored) };
    const site = await serve(files, () => ({ headers: { "content-encoding": "gzip" } }));
    for (const path of Object.keys(files)) expect(await download(site.url + path)).toEqual(stored);
  });
});

describe("refusals", () => {
  test("429 and 5xx are tried again, no sooner than Retry-After", async () => {
    const quirks = [{ status: 429, headers: { "retry-after": "1" } }, { status: 503 }, { status: 500 }];
    const site = await serve({ "/a": "abc" }, (_, number) => quirks[number]);
    expect(`${await download(`${site.url}/a`)}`).toBe("abc");
    expect(site.requests[1].at - site.requests[0].at).toBeGreaterThan(990);
  });

  test.each([
    [{ status: 404 }, "not-found", /404 Not Found$/, 1],
    [{ status: 403 }, "forbidden", /403 Forbidden$/, 1],
    [{ status: 502 }, "http-error", /502 Bad Gateway, after 3 tries/, 3],
    [{ status: 503, headers: { date: DATE, "retry-after": DATE.replace("01:", "02:") } }, "http-error", /3600 sec/, 1],
    [{ status: 302, headers: { location: "/a" } }, "http-error", /redirected more than/, 21],
    [{ status: 302, headers: { location: "file:///a" } }, "http-error", /not a web address/, 1],
    [{ isSilent: true }, "network", /sent nothing/, 3],
    [{ dropAfter: 0 }, "network", /dropped, after 3 tries/, 3],
  ])("%j ends in a clear failure", async (quirk, reason, message, requests) => {
    vi.stubEnv("CORPUS_EXTRACT_RETRIES", "2");
    vi.stubEnv("CORPUS_EXTRACT_STALL_SECONDS", quirk.isSilent ? "0.1" : "10");
    const site = await serve({ "/a": "abc" }, () => quirk);
    await expect(download(`${site.url}/a`)).rejects.toMatchObject({ reason, message: expect.stringMatching(message) });
    expect(site.requests).toHaveLength(requests);
  });

  test.each([{ isSilent: true }, { stallAfter: 1 }, { status: 429, headers: { "retry-after": "600" } }])(
    "a wait can be seen and stopped: %j",
    async (quirk) => {
      const site = await serve({ "/a": "abc" }, () => quirk);
      let waits = 0;
      const hooks = {
        onWait: (isWaiting) => (waits += isWaiting ? 1 : -1),
        isStopping: () => waits > 0 && performance.now() > site.requests[0]?.at + 150,
      };
      await expect(download(`${site.url}/a`, hooks)).rejects.toMatchObject({ reason: "stopped" });
      expect(waits).toBe(0);
    },
  );
});

test("a password follows a redirect only to its own server", async () => {
  const other = await serve({ "/caf%C3%A9": "abc" });
  const away = Buffer.from(`${other.url}/café?sig=SECRET`).toString("latin1");
  const site = await serve({}, ({ path }) => ({
    status: 301,
    headers: { location: path === "/a" ? `${site.url}/b` : away },
  }));
  const object = await openObject({ path: `${site.url}/a`, url: `${site.url.replace("//", "//me:p%40ss%@")}/a` });
  object.close();
  expect(object.url).toBe(`${other.url}/caf%C3%A9`);
  const basic = `Basic ${btoa("me:p@ss%")}`;
  expect([...site.requests, ...other.requests].map((seen) => seen.authorization)).toEqual([basic, basic, undefined]);
});

describe("a version", () => {
  test.each([
    ["by ETag", () => ({}), 0],
    ["by size and date", () => ({ headers: { etag: undefined, "last-modified": DATE } }), 0],
    ["where HEAD is refused", ({ method }) => method === "HEAD" && { status: 403 }, 1],
    ["where HEAD is broken", ({ method }) => method === "HEAD" && { status: 500 }, 1],
  ])("is told without the content %s", async (_name, quirks, bytes) => {
    const site = await serve({ "/a": "abc" }, (request) => quirks(request) || {});
    const location = { path: `${site.url}/a` };
    const version = await versionOf(location);
    expect(site.sentBytes).toBe(bytes);
    const object = await openObject(location);
    object.close();
    expect([typeof version, version]).toEqual(["string", object.version]);
    site.files["/a"] = "abcd";
    expect(await versionOf(location)).not.toBe(version);
  });

  test("is unknown if nothing tells it, and a web address is never called gone", async () => {
    const site = await serve({ "/a": "abc" }, () => ({ headers: NO_VERSION }));
    expect(await isGone(`${site.url}/b`)).toBe(false);
    expect(site.requests).toEqual([]);
    for (const path of ["/a", "/b"]) expect(await versionOf({ path: site.url + path })).toBeUndefined();
  });
});
