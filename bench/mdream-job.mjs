/**
 * The command's jobs as one would write them on mdream's native engine. It is plain JavaScript so that it starts with
 * no compiler in its way. As a script it takes one job as JSON: with no `input` it streams standard input, and with no
 * `out` it writes to standard output. `lines` is the URL of JSONL, or `-`.
 */

import { once } from "node:events";
import { closeSync, mkdirSync, openSync, readdirSync, readFileSync, writeFileSync, writeSync } from "node:fs";
import { join } from "node:path";
import { Readable } from "node:stream";
import { isMainThread, Worker, workerData } from "node:worker_threads";
import { gunzipSync } from "node:zlib";
import { htmlToMarkdown, streamHtmlToMarkdown } from "mdream";

/** The peer is told the encoding, which we have to find out. */
export function decoderOf(charset) {
  if (!charset) return (bytes) => bytes.toString();
  const decoder = new TextDecoder(charset);
  return (bytes) => decoder.decode(bytes);
}

/** Takes and gives async iterables. */
export function convertStream(chunks, { charset, options }) {
  const stream = Readable.toWeb(chunks);
  return streamHtmlToMarkdown(charset ? stream.pipeThrough(new TextDecoderStream(charset)) : stream, options);
}

/** The calling thread is one of the `threads`. Each takes the next file from a shared counter. */
export async function convertFolder(job) {
  mkdirSync(job.out, { recursive: true });
  const shared = { ...job, names: readdirSync(job.input), next: new Int32Array(new SharedArrayBuffer(4)) };
  const exits = Array.from({ length: job.threads - 1 }, (_, index) => {
    const worker = new Worker(new URL(import.meta.url), { workerData: { ...shared, thread: index + 1 } });
    return once(worker, "exit");
  });
  convertFiles({ ...shared, thread: 0 });
  await Promise.all(exits);
}

function convertFile(name, { input, options }, decode) {
  const bytes = readFileSync(join(input, name));
  return htmlToMarkdown(decode(name.endsWith(".gz") ? gunzipSync(bytes) : bytes), options);
}

export function* convertedFiles(job) {
  const decode = decoderOf(job.charset);
  for (const name of readdirSync(job.input)) yield { text: convertFile(name, job, decode) };
}

async function convertLines({ lines, options }) {
  const { createInterface } = await import("node:readline");
  const { get } = lines === "-" ? {} : await import("node:http");
  const input = get ? (await once(get(lines), "response"))[0] : process.stdin;
  for await (const line of createInterface({ input })) {
    process.stdout.write(`${JSON.stringify({ text: htmlToMarkdown(JSON.parse(line).html, options) })}\n`);
  }
}

function convertFiles(job) {
  const { out, names, next, thread, charset, jsonl } = job;
  const decode = decoderOf(charset);
  const part = jsonl && openSync(join(out, `${thread}.jsonl`), "w");
  for (let index = Atomics.add(next, 0, 1); index < names.length; index = Atomics.add(next, 0, 1)) {
    const name = names[index];
    const text = convertFile(name, job, decode);
    if (jsonl) writeSync(part, `${JSON.stringify({ id: name, text, source: name })}\n`);
    else writeFileSync(join(out, `${name}.txt`), text);
  }
  if (jsonl) closeSync(part);
}

if (!isMainThread) {
  convertFiles(workerData);
} else if (process.argv[1] === import.meta.filename) {
  const job = JSON.parse(process.argv[2]);
  if (job.out) await convertFolder(job);
  else if (job.lines) await convertLines(job);
  else if (job.input)
    process.stdout.write(htmlToMarkdown(decoderOf(job.charset)(readFileSync(job.input)), job.options));
  else for await (const text of convertStream(process.stdin, job)) process.stdout.write(text);
}
