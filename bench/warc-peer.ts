/** One thread's share of a rival WARC job, as a child process: loads, says that it is ready, and works when told. */

import { closeSync, createReadStream, openSync, writeSync } from "node:fs";
import { createGunzip } from "node:zlib";
import { htmlToMarkdown } from "mdream";
import { WARCParser } from "warcio";

/** With smaller chunks Node gunzips at as little as half the speed, and larger ones gain nothing. */
const CHUNK_BYTES = 1 << 20;

/** Each job returns the bytes that it gave. */
const JOBS: Record<string, (path: string) => Promise<number>> = {
  async gunzip(path) {
    let bytes = 0;
    const input = createReadStream(path, { highWaterMark: CHUNK_BYTES });
    for await (const chunk of input.pipe(createGunzip({ chunkSize: CHUNK_BYTES }))) bytes += chunk.length;
    return bytes;
  },

  async warcio(path) {
    let bytes = 0;
    const output = openSync(`${path}.jsonl`, "w");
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

const [job, ...paths] = process.argv.slice(2);
process.once("message", async () => {
  let bytes = 0;
  for (const path of paths) bytes += await JOBS[job](path);
  process.send?.(bytes, () => process.disconnect());
});
process.send?.("ready");
