/**
 * The rival jobs on WARC files, in plain JavaScript so that they start with no compiler in their way:
 * `node warc-job.mjs gunzip|warcio THREADS OUT FILE...`. It prints the bytes that it gave.
 */

import { once } from "node:events";
import { closeSync, createReadStream, mkdirSync, openSync, writeSync } from "node:fs";
import { basename, join } from "node:path";
import { isMainThread, parentPort, Worker, workerData } from "node:worker_threads";
import { createGunzip } from "node:zlib";

/** With smaller chunks Node gunzips at as little as half the speed, and larger ones gain nothing. */
const CHUNK_BYTES = 1 << 20;

const JOBS = {
  async gunzip(path) {
    let bytes = 0;
    const input = createReadStream(path, { highWaterMark: CHUNK_BYTES });
    for await (const chunk of input.pipe(createGunzip({ chunkSize: CHUNK_BYTES }))) bytes += chunk.length;
    return bytes;
  },

  async warcio(path, out) {
    const { htmlToMarkdown } = await import("mdream");
    const { WARCParser } = await import("warcio");
    let bytes = 0;
    const output = openSync(join(out, `${basename(path)}.jsonl`), "w");
    const parser = new WARCParser(createReadStream(path));
    for await (const record of parser) {
      if (record.warcType !== "response") continue;
      const text = htmlToMarkdown(await record.contentText(), { format: "text" });
      const line = { id: `${path}#${parser.offset}`, text, url: record.warcTargetURI, date: record.warcDate };
      bytes += writeSync(output, `${JSON.stringify(line)}\n`);
    }
    closeSync(output);
    return bytes;
  },
};

async function doShare({ job, out, paths }) {
  let bytes = 0;
  for (const path of paths) bytes += await JOBS[job](path, out);
  return bytes;
}

if (isMainThread) {
  const [job, threads, out, ...paths] = process.argv.slice(2);
  mkdirSync(out);
  const shares = Array.from({ length: Number(threads) }, async (_, thread) => {
    const share = { job, out, paths: paths.filter((_, index) => index % Number(threads) === thread) };
    if (thread === 0) return doShare(share);
    return (await once(new Worker(new URL(import.meta.url), { workerData: share }), "message"))[0];
  });
  console.log(String((await Promise.all(shares)).reduce((sum, bytes) => sum + bytes)));
} else {
  parentPort.postMessage(await doShare(workerData));
}
