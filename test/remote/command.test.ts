/** The command on URLs, against servers on loopback. */

import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { createWriteStream, readdirSync, statSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { describe, expect, test, vi } from "vitest";
import { gzipEach, response, zipOf } from "../archive-builders.js";
import { jsonLines, Project, page } from "../command/project.js";
import { serve } from "./web-server.js";

const recordsIn = ({ stdout }) => jsonLines(stdout);
const WARC = gzipEach(Array.from({ length: 60 }, () => response(page(randomBytes(10_000).toString("hex")))));
const ZIP = zipOf(["a", "b", "c"].map((name) => [`${name}.html`, page(name)]));

test.each([
  ["drops", () => ({ dropAfter: 150_000 })],
  ["stalls for longer than a document may take", (_, number) => number < 2 && { stallAfter: 100_000 }],
  ["throttles", (_, number) => number % 2 === 0 && { status: 429, headers: { "retry-after": number === 0 ? 1 : 0 } }],
  ["ignores ranges", (_, number) => ({ ignoresRanges: true, dropAfter: number < 2 ? 200_000 : undefined })],
])("archives give the records that they give on disk when the server %s", async (_name, quirks) => {
  vi.stubEnv("CORPUS_EXTRACT_STALL_SECONDS", "1");
  const site = await serve({ "/a.warc.gz": WARC, "/b.zip": ZIP }, (...seen) => quirks(...seen) || {});
  const project = new Project({ "a.warc.gz": WARC, "b.zip": ZIP });
  const flags = ["--format", "jsonl", "--workers", "2", "--timeout", "0.8"];
  const [local, remote] = await Promise.all([
    project.run(["a.warc.gz", "b.zip", "--format", "jsonl"]),
    project.run([`${site.url}/a.warc.gz?sig=1`, `${site.url}/b.zip`, ...flags]),
  ]);
  expect(remote.status, remote.stderr).toBe(0);
  expect(recordsIn(local)).toHaveLength(63);
  expect(remote.stdout.replaceAll(`${site.url}/`, "")).toBe(local.stdout);
});

test("a small archive, or a few pages, are read without a pool", async () => {
  const site = await serve({ "/a.warc.gz": WARC, "/a.html": page("a"), "/b.html": page("b") });
  const project = new Project();
  for (const [out, names, documents] of [
    ["archive", ["a.warc.gz"], 60],
    ["pages", ["a.html", "b.html"], 2],
  ]) {
    await project.extract(
      names.map((name) => `${site.url}/${name}`),
      { out },
    );
    expect(project.report(out).workers).toMatchObject([{ name: "main thread", documents }]);
  }
});

test("a page has the server's charset and its final address, and its links are not fetched", async () => {
  const html = Buffer.from('<meta charset="utf-8"><a href="next">\xcf\xf0\xe8\xe2\xe5\xf2</a><img src="i">', "latin1");
  const site = await serve({ "/new/": html }, ({ path }) =>
    path === "/old"
      ? { status: 302, headers: { location: "/new/" } }
      : { headers: { "content-type": "text/html; charset=windows-1251" } },
  );
  const project = new Project();
  expect(await project.run([`${site.url}/old`])).toMatchObject({ status: 0, stdout: "Привет\n" });
  const [record] = recordsIn(await project.run([`${site.url}/old`, "--format", "jsonl", "--markdown", "--links"]));
  expect(record).toMatchObject({ id: `${site.url}/old`, url: `${site.url}/new/` });
  expect(record.text).toContain(`[Привет](${site.url}/new/next)`);
  expect(new Set(site.requests.map(({ path }) => path))).toEqual(new Set(["/old", "/new/"]));
});

test.each(["txt", "jsonl"])("signed URLs resume and fail alone, and leave no secret in %s", async (format) => {
  const files = { "/a.html": page("a"), "/b": page("b"), "/c.warc.gz": WARC };
  const site = await serve(files, ({ method }) => (method === "HEAD" ? { status: 403 } : {}));
  const project = new Project();
  const night = async (number) => {
    const sign = (path) => `${site.url.replace("//", "//me:SECRET@")}${path}?X-Amz-Signature=SECRET${number}`;
    files["/list.gz"] = gzipSync(["/b", "/gone.html", "/c.warc.gz"].map(sign).join("\r\n"));
    const inputs = [sign("/a.html"), "--files-from", sign("/list.gz"), "--url", sign("/")];
    site.sentBytes = -files["/list.gz"].length;
    const result = await project.run([...inputs, "--out", "out", "--format", format, "--resume", "--report", "r.html"]);
    expect(result.status, result.stderr).toBe(1);
    const names = readdirSync(project.folder, { recursive: true });
    const contents = names.filter((name) => statSync(project.path(name)).isFile()).map(project.read);
    expect([result.stderr, ...names, ...contents].filter((text) => text.includes("SECRET"))).toEqual([]);
    return project.report().documents;
  };
  expect(await night(1)).toMatchObject({ written: 62, failed: 1 });
  expect(project.errors()).toMatchObject([{ path: `${site.url}/gone.html`, reason: "not-found" }]);
  expect(await night(2)).toMatchObject({ unchanged: 62, failed: 1 });
  expect(site.sentBytes).toBeLessThan(10);
  files["/b"] = page("new");
  await night(3);
  expect(Object.values(project.tree()).join()).toContain("new");
});

test("a page's waits do not count as its time, and the next pages are asked for meanwhile", async () => {
  vi.stubEnv("CORPUS_EXTRACT_STALL_SECONDS", "2");
  const files = { "/0.html": page("word ".repeat(1e6)), "/1.html": page(1), "/2.html": page(2) };
  const site = await serve(files, ({ range, path }) =>
    range === "bytes=0-" && path === "/0.html" ? { stallAfter: 4.5e6 } : {},
  );
  const urls = Object.keys(files).map((path) => site.url + path);
  const flags = ["--workers", "1", "--timeout", "0.8"];
  expect(await new Project().extract([...urls, ...flags])).toMatchObject({ written: 3 });
  expect(site.requests.map(({ path }) => path).slice(3)).toEqual(["/0.html"]);
});

test("an archive that changes under a read fails, and the other inputs are written", async () => {
  const site = await serve({ "/a.warc.gz": WARC, "/b.html": page("b") }, ({ path }, number) => ({
    dropAfter: 150_000,
    headers: path === "/a.warc.gz" ? { etag: `"${number}"` } : {},
  }));
  const project = new Project();
  await project.extract([`${site.url}/a.warc.gz`, `${site.url}/b.html`], { status: 1 });
  expect(project.errors()).toMatchObject([{ path: `${site.url}/a.warc.gz`, reason: "changed" }]);
  expect(Object.values(project.tree())).toContain("b\n");
});

test.each([
  [["a.html", "--out", "http://127.0.0.1/out"], "--out cannot be a URL"],
  [["ftp://me:SECRET@127.0.0.1/a", "--out", "out"], "only http, https and s3"],
  [["http://me:SE/CRET@127.0.0.1/a", "--out", "out"], "not a valid URL"],
  [["-", "--files-from", "-", "--out", "out"], "both an input and the list"],
])("%j is refused", async (args, message) => {
  const project = new Project({ "a.html": page(0) });
  const { status, stderr } = await project.run(args);
  expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
  expect([stderr.includes("CRET"), readdirSync(project.folder)]).toEqual([false, ["a.html"]]);
});

describe.runIf(process.platform === "linux")("waiting", () => {
  test.each([
    ["a silent server", { isSilent: true }, []],
    ["a backoff", { status: 503, headers: { "retry-after": 600 } }, ["--resume"]],
  ])(
    "for %s ends at a signal",
    async (_name, quirk, flags) => {
      const site = await serve({}, () => quirk);
      const { child, ended } = new Project().start([`${site.url}/a.warc.gz`, "--out", "out", ...flags]);
      while (site.requests.length === 0) await setTimeout(20);
      child.kill("SIGTERM");
      expect([143, "SIGTERM"]).toContain((await ended).status);
    },
    15_000,
  );

  test("for a named pipe lets its writer come late, and names the outputs after the streams", async () => {
    const project = new Project();
    execFileSync("mkfifo", [project.path("feed")]);
    const { ended } = project.start(["-", "feed", "--out", "out"], { input: page("in") });
    await setTimeout(300);
    createWriteStream(project.path("feed")).end(gzipEach([response(page("fed"))]));
    expect((await ended).status).toBe(0);
    expect(project.tree()).toEqual({ "stdin.txt": "in\n", "feed/0.txt": "fed\n" });
  });
});

test("an S3 prefix is listed through every page, and no key leads out of the output folder", async () => {
  const pages = [["p/a.html", "p/a b.html"], ["p/z:.html"]];
  const listing = (keys, prefixes, next) =>
    `<ListBucketResult><EncodingType>url</EncodingType><IsTruncated>${!!next}</IsTruncated>
     ${next ? `<NextContinuationToken>${next}</NextContinuationToken>` : ""}
     ${keys.map((key) => `<Contents><Key>${key.replace(" ", "+")}</Key><Size>9</Size><ETag>"1"</ETag></Contents>`).join("")}
     ${prefixes.map((prefix) => `<CommonPrefixes><Prefix>${prefix}</Prefix></CommonPrefixes>`).join("")}
     </ListBucketResult>`;
  const site = await serve({}, ({ url, path }, number) => {
    if (number === 0) return { status: 301, headers: { "x-amz-bucket-region": "eu-west-1" } };
    if (number === 2) return { status: 503 };
    const query = new URL(url, site.url).searchParams;
    const [prefix, token] = [query.get("prefix"), query.get("continuation-token")];
    if (prefix === null) site.files[path] = page(decodeURIComponent(url.split("?")[0]));
    else if (prefix !== "p/") site.files[path] = listing([`${prefix}b.html`], []);
    else site.files[path] = token ? listing(pages[1], ["p/../", "p//"]) : listing(pages[0], [], "more");
    return { headers: { etag: '"1"' } };
  });
  for (const name of Object.keys(process.env)) if (name.startsWith("AWS_")) vi.stubEnv(name, undefined);
  const project = new Project();
  const env = { HOME: project.folder, AWS_EC2_METADATA_DISABLED: "true", AWS_ENDPOINT_URL: site.url };
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  await project.extract(["s3://bucket/p/"]);
  const keys = ["a.html", "a b.html", "z:.html", "../b.html", "/b.html"];
  expect(Object.values(project.tree()).sort()).toEqual(keys.map((key) => `/bucket/p/${key}\n`).sort());
  expect(site.requests.filter(({ authorization }) => authorization)).toEqual([]);
  site.requests.length = 0;
  expect(await project.extract(["s3://bucket/p/", "--resume"])).toMatchObject({ unchanged: 5 });
  expect(site.requests.filter(({ url }) => !url.includes("list-type"))).toEqual([]);
});
