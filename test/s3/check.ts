/**
 * Reads a bucket of 1,200 objects from a real S3 server on loopback. It needs rclone 1.65 or later on the PATH.
 *
 *   npm run test:s3
 */

import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";

const COMMAND = join(import.meta.dirname, "../../dist/command.cjs");
const KEYS = { AWS_ACCESS_KEY_ID: "reader", AWS_SECRET_ACCESS_KEY: randomBytes(20).toString("hex") };
const scratch = mkdtempSync(join(tmpdir(), "corpus-extract-s3-"));
const servers = [];

function put(key, content) {
  mkdirSync(dirname(join(scratch, "store/bucket", key)), { recursive: true });
  writeFileSync(join(scratch, "store/bucket", key), content);
}

function record(number) {
  const body = `HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n\r\n<p>${randomBytes(20_000).toString("hex")}`;
  const head = `WARC/1.1\r\nWARC-Type: response\r\nWARC-Target-URI: https://example.com/${number}\r\n`;
  return gzipSync(`${head}Content-Type: application/http\r\nContent-Length: ${body.length}\r\n\r\n${body}\r\n\r\n`);
}

/** Resolves to the server's address. */
function startServer(...flags) {
  const own = ["--addr=127.0.0.1:0", "--dir-cache-time=1ms", "--config=", `--cache-dir=${scratch}/cache`];
  const server = spawn("rclone", ["serve", "s3", join(scratch, "store"), ...own, ...flags]);
  servers.push(server);
  return new Promise((resolve, reject) => {
    let log = "";
    server.on("error", reject).on("exit", () => reject(new Error(log)));
    server.stderr.on("data", (chunk) => {
      log += chunk;
      const [address] = /http:\/\/127\.0\.0\.1:\d+(?=\/)/.exec(log) ?? [];
      if (address) resolve(address);
    });
  });
}

/** The command sees none of this machine's own AWS settings. */
function run(endpoint, keys, args, status = 0) {
  const env = { HOME: scratch, AWS_EC2_METADATA_DISABLED: "true", AWS_ENDPOINT_URL: endpoint, ...keys };
  const options = { cwd: scratch, env, encoding: "utf8", maxBuffer: Infinity };
  const result = spawnSync(process.execPath, [COMMAND, ...args], options);
  assert.equal(result.status, status, result.stderr);
  return result;
}

const countsIn = (out) => JSON.parse(readFileSync(join(scratch, out, "_report.json"), "utf8")).documents;

function textsIn(out) {
  const names = readdirSync(join(scratch, out), { recursive: true }).filter((name) => !/^[._]/.test(name));
  const files = names.sort().filter((name) => statSync(join(scratch, out, name)).isFile());
  return files.map((name) => [name, readFileSync(join(scratch, out, name), "utf8")]);
}

try {
  for (let number = 0; number < 1200; number++) put(`site/flat/${number}.html`, `<p>${number}`);
  for (const name of ["a.html", "a.htm", "a b+c%20.html", "日本/語.html", "deep/er/install"]) {
    put(`site/${name}`, `<html><p>${name}`);
  }
  put("site/legacy.html", Buffer.from('<meta charset="windows-1252">caf\xe9', "latin1"));
  put("site/style.css", "p {}");
  put("site/empty.html", "");
  put("site/crawl.warc.gz", Buffer.concat(Array.from({ length: 300 }, (_, number) => record(number))));
  put("site-other/b.html", "<p>other");
  const [signed, open] = await Promise.all([startServer(`--auth-key=${Object.values(KEYS)}`), startServer()]);

  run(signed, {}, ["store/bucket/site", "--out", "from-disk"]);
  run(signed, KEYS, ["s3://bucket/site", "--out", "out", "--workers", "2"]);
  const { found } = countsIn("out");
  assert.equal(found, 1507);
  assert.deepEqual(textsIn("out"), textsIn("from-disk"));

  put("site/flat/7.html", "<p>changed");
  rmSync(join(scratch, "store/bucket/site/flat/8.html"));
  run(signed, KEYS, ["s3://bucket/site/", "--out", "out", "--resume", "--prune"]);
  run(signed, {}, ["store/bucket/site", "--out", "from-disk", "--resume", "--prune"]);
  assert.deepEqual([countsIn("out").written, countsIn("out").unchanged], [1, found - 2]);
  assert.deepEqual(textsIn("out"), textsIn("from-disk"));

  writeFileSync(join(scratch, "list.gz"), gzipSync("s3://bucket/site/a.html\ns3://bucket/site/none.html\n"));
  const listed = run(open, {}, ["--files-from", "list.gz", "--format", "jsonl", "--quiet"], 1);
  assert.equal(JSON.parse(listed.stdout).id, "s3://bucket/site/a.html");
  assert.match(listed.stderr, /^[^\n]*none\.html.*404.*\n$/);
  assert.equal(run(open.replace("127.0.0.1", "localhost"), {}, ["s3://bucket/site/a.html"]).stdout, "a.html\n");

  const wrongKeys = { ...KEYS, AWS_SECRET_ACCESS_KEY: "wrong" };
  assert.match(run(signed, wrongKeys, ["s3://bucket/site/", "--out", "refused"], 2).stderr, /403.*SignatureDoesNot/);
  assert.match(run(signed, KEYS, ["s3://bucket/none/", "--out", "refused"], 2).stderr, /no object has this prefix|404/);
  console.log(`S3: ${found} documents as from disk; resume, prune, a list, a public bucket and wrong keys are right.`);
} finally {
  for (const server of servers) server.kill();
  rmSync(scratch, { recursive: true });
}
