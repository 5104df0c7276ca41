/** `readDocuments`, from the built package. */

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import { Readable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { expect, onTestFinished, test } from "vitest";
import { extractDocument, OptionError, RunError, readDocuments } from "../dist/src/index.js";
import { jsonLines, manyPages, Project, ROOT } from "./command/project.js";

/** A run that sets a time limit gets a pool. */
const POOL = { timeout: 100, workers: 2 };
const CUT = gzipSync("<p>abc").subarray(0, 12);

async function collect(documents, into = []) {
  for await (const record of documents) into.push(record);
  return into;
}

const LINE = `${JSON.stringify({ html: "word ".repeat(40_000) })}\n`;

test.each([{}, POOL])("gives the command's records in the command's order, with %j", async (options) => {
  const project = new Project({ ...manyPages(300), "in/d3/a.jsonl": '{"html":"<title>é</title>😀","n":[1]}\n' });
  const inputs = project.path("in");
  const documents = readDocuments({ inputs, include: "*", ...options });
  const records = await collect(documents);
  const { stdout } = await project.run([inputs, "--include", "*", "--format", "jsonl"]);
  const lines = jsonLines(stdout);
  expect(records.map(({ id, text }) => [id, text])).toEqual(lines.map(({ id, text }) => [id, text]));
  expect(records.find(({ fields }) => fields)).toMatchObject({ text: "😀", title: "é", fields: { n: [1] } });
  expect(documents.report).toMatchObject({ status: "complete", documents: { written: 301 } });
});

test("a record has the fields that extractDocument gives", async () => {
  const html = '<html lang="de"><title>Flut | Blatt</title><meta name="author" content="Ada Berg"><h1>Flut</h1>';
  const project = new Project({ "a.html": html });
  const [record] = await collect(readDocuments({ inputs: project.path("a.html"), metadata: true }));
  const { text, headline, author, hash, lang } = extractDocument(html, { metadata: true });
  expect([record, author]).toMatchObject([{ text, headline, author, hash, lang }, "Ada Berg"]);
});

test("failures go to onFailure, or are thrown after the last good document", async () => {
  const inputs = new Project({ "in/a.html.gz": CUT, "in/b.html": "b" }).path("in");
  const [failures, given] = [[], []];
  expect(await collect(readDocuments({ inputs, onFailure: (failure) => failures.push(failure) }))).toHaveLength(1);
  expect(failures).toMatchObject([{ id: `${inputs}/a.html.gz`, reason: "bad-compression" }]);
  const error = await collect(readDocuments({ inputs }), given).catch((thrown) => thrown);
  expect([error instanceof RunError, error.report.documents.failed, given.length]).toEqual([true, 1, 1]);
  expect(error.message).toContain("a.html.gz");
});

test("reading waits for a slow loop, and a signal ends it", async () => {
  let sent = 0;
  function* lines() {
    for (; sent < 2000; sent++) yield LINE;
  }
  const server = createServer((_request, response) => Readable.from(lines()).pipe(response)).listen(0, "127.0.0.1");
  onTestFinished(() => server.close().closeAllConnections());
  await once(server, "listening");
  const controller = new AbortController();
  const inputs = `http://127.0.0.1:${server.address().port}/a.jsonl`;
  const documents = readDocuments({ inputs, signal: controller.signal, ...POOL });
  await documents.next();
  for (let before = -1; sent !== before; await sleep(700)) before = sent;
  expect(sent).toBeLessThan(600);
  controller.abort(new Error("enough"));
  await expect(documents.next()).rejects.toThrow("enough");
  expect(documents.report.status).toBe("interrupted");
});

test("a program ends by itself after it leaves the loop", () => {
  const script = `import { readDocuments } from "${pathToFileURL(join(ROOT, "dist/src/index.js"))}";
    for await (const { id } of readDocuments({ inputs: "a.jsonl", workers: 2 })) { console.log(id); break; }`;
  const options = { cwd: new Project({ "a.jsonl": LINE.repeat(300) }).folder, timeout: 60_000, encoding: "utf8" };
  expect(execFileSync(process.execPath, ["--input-type=module", "-e", script], options)).toBe("a.jsonl#1\n");
});

test("bad options throw at once, and a missing input or a throwing callback in the loop", async () => {
  expect(() => readDocuments({ inputs: "in", out: "out" })).toThrow("takes no out");
  expect(() => readDocuments({})).toThrow(OptionError);
  await expect(collect(readDocuments({ inputs: "no such folder" }))).rejects.toThrow(OptionError);
  const inputs = new Project({ "in/a.html.gz": CUT }).path("in");
  const onFailure = () => {
    throw new Error("mine");
  };
  await expect(collect(readDocuments({ inputs, onFailure }))).rejects.toThrow("mine");
});
