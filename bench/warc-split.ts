/**
 * Shows what reading one large WARC.gz file costs: on one worker beside inflating and extracting in memory, and on
 * several beside as many smaller files. `--megabytes` is its size on disk.
 *
 *   npm run bench -- warc-split [FOLDER] [--workers 2] [--megabytes 2000] [--rounds 1]
 */

import { createHash } from "node:crypto";
import { createReadStream, readdirSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { parseArgs } from "node:util";
import { gunzipSync } from "node:zlib";
import { htmlToText } from "../dist/src/index.js";
import { corporaOf } from "./corpus.js";
import {
  type Contender,
  describeMachine,
  figure,
  intoFolder,
  megabytes,
  printTable,
  race,
  ratio,
  withScratch,
} from "./harness.js";
import { type Archives, crawl, extractArchives, writeArchives } from "./warc-archives.js";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    workers: { type: "string", default: "2" },
    megabytes: { type: "string", default: "2000" },
    rounds: { type: "string", default: "1" },
  },
});
const workers = Number(values.workers);
const bytes = Number(values.megabytes) * 1e6;
const captures = crawl(corporaOf(positionals).flatMap((corpus) => corpus.load()));

/** Of every record's id and text, whatever their order. */
async function digestOf(folder: string): Promise<string> {
  const digests: string[] = [];
  for (const name of readdirSync(folder).filter((name) => name.startsWith("part-"))) {
    // As Latin-1, no byte of a record can be taken for a line separator.
    for await (const line of createInterface(createReadStream(join(folder, name), "latin1"))) {
      const { id, text } = JSON.parse(line);
      digests.push(createHash("md5").update(`${id} ${text}`).digest("base64"));
    }
  }
  return createHash("md5").update(digests.sort().join()).digest("hex");
}

function inMemory({ documents }: Archives): Contender {
  const run = (): number => {
    let output = 0;
    for (let number = 0; number < documents; number++) {
      const { gzipped, htmlBytes } = captures[number % captures.length];
      const records = gunzipSync(gzipped, { chunkSize: htmlBytes + 2048 });
      const start = records.indexOf("\r\n\r\n", records.indexOf("HTTP/1.1 200 OK")) + 4;
      output += htmlToText(records.subarray(start, start + htmlBytes)).length;
    }
    return output;
  };
  return { name: "Inflating and extracting in memory, one thread", run };
}

await withScratch(async (scratch) => {
  const out = join(scratch, "out");
  const whole = writeArchives(captures, join(scratch, "whole"), 1, bytes);
  const pieces = writeArchives(captures, join(scratch, "pieces"), workers, bytes / workers);
  const digests = new Set<string>();
  const peaks = new Map<string, number>();
  const command = (name: string, archives: Archives, threads: number): Contender => {
    const job = intoFolder(name, out, () => peaks.set(name, extractArchives(archives, out, threads).peakMemoryBytes));
    const run = async (isCounting: boolean): Promise<number> => {
      const size = await job.run(isCounting);
      if (isCounting && archives === whole) digests.add(await digestOf(out));
      return size;
    };
    return { ...job, run };
  };
  const inputs = [whole, whole, whole, pieces];
  const contenders = [
    inMemory(whole),
    command("One file, one worker", whole, 1),
    command(`One file, ${workers} workers`, whole, workers),
    command(`${workers} files, ${workers} workers`, pieces, workers),
  ];
  const results = await race(contenders, Number(values.rounds));
  if (digests.size !== 1) throw new Error("The ids or the text differ with the number of workers");

  const speeds = results.map(({ seconds }, index) => inputs[index].htmlBytes / seconds);
  console.log(
    `${megabytes(whole.gzippedBytes)} MB of WARC.gz to JSONL, median of ${values.rounds}. ${describeMachine()}.\n`,
  );
  printTable(
    ["Job", "Seconds", "HTML MB/s", "Peak memory MB"],
    results.map(({ name, seconds }, index) => {
      const peak = peaks.get(name);
      return [name, figure(seconds), megabytes(speeds[index]), peak ? megabytes(peak) : ""];
    }),
  );
  console.log(`One worker takes ${ratio(speeds[0] / speeds[1])} the time in memory.`);
  console.log(
    `One file runs at ${ratio(speeds[2] / speeds[3])} the speed of ${workers}, with the ids and text of one worker.`,
  );
});
