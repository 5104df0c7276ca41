/** Runs the manual's way from a list of WARC URLs to a folder without copies, and its DuckDB script by itself. */

import { expect, test } from "vitest";
import { gzipEach, response } from "./archive-builders.js";
import { blocksOf, userProject } from "./command/user-project.js";
import { query, readRecords } from "./duckdb.js";
import { edited, paragraphs, prose } from "./near-copies.js";
import { serve } from "./remote/web-server.js";
import { seededRandom } from "./seeded-random.js";

const SCRIPTS = blocksOf("docs/training-corpus.md", "sh");

function record(name, text) {
  const html = `<nav><a href=/>Home</a> <a href=/${name}>${name}</a></nav><article>${paragraphs(text)}</article>`;
  return response(html, {}, { "WARC-Target-URI": `https://example.com/${name}` });
}

test("the manual's commands turn a crawl on the web into good prose without copies", async () => {
  const [first, second, third] = [1, 2, 3].map((seed) => prose(seed));
  const site = await serve({
    "/0.warc.gz": gzipEach([record("first", first), record("second", second), record("stub", prose(4, 1))]),
    "/1.warc.gz": gzipEach([record("exact", first), record("near", edited(second, 0.01, seededRandom(1)))]),
    "/2.warc.gz": gzipEach([
      record("third", third),
      record("russian", "Порт снова открылся сегодня утром. ".repeat(9)),
    ]),
  });
  const { project, shell } = userProject();
  project.write({
    "warcs.txt": Object.keys(site.files)
      .map((path) => `${site.url}${path}\n`)
      .join(""),
  });
  for (const script of SCRIPTS) expect(await shell(script)).toMatchObject({ status: 0 });

  expect(project.read("preview.html")).toContain("<strong>5</strong> of 7 sampled pages");
  expect(project.report("corpus").filteredByRule).toEqual({ language: 1, "gopher:gopher_short_doc": 1 });
  const kept = await readRecords(project.path("deduplicated/*.parquet"));
  expect(kept.map(({ url, text }) => [url.split("/").at(-1), text]).sort()).toEqual(
    Object.entries({ first, second, third }),
  );
  await shell(SCRIPTS[1]);
  expect(project.report("corpus").documents).toMatchObject({ found: 7, unchanged: 7 });
});

test("the script keeps the least id of each chain of copies, and refuses documents without keys", async () => {
  const { project, shell } = userProject();
  project.write({ "corpus/_report.json": "{}" });
  // Ten chains of twenty, whose members share a key only with their neighbours, in shuffled order. And five loners.
  const rows = `select printf('%03d', n * 37 % 205) as id, if(n < 200, n // 20, n) as chain,
    [chain || '-' || n, chain || '-' || (n + 1)] as minhash from range(205) as numbers(n)`;
  const write = (name, select) => query(`copy (${select}) to '${project.path(`corpus/part-${name}.parquet`)}'`);
  await write("a", `${rows} where n % 2 = 0`);
  await write("b", `${rows} where n % 2 = 1`);
  expect(await shell(SCRIPTS[2])).toMatchObject({
    status: 0,
    stdout: '[{"found":"205","dropped":"190","kept":"15"}]\n',
  });
  const kept = await query("select * from read_parquet(?) order by id", project.path("deduplicated/*.parquet"));
  expect(kept).toEqual(await query(`${rows} qualify id = min(id) over (partition by chain) order by id`));

  project.remove("deduplicated");
  await write("c", "select 'bare' as id");
  expect((await shell(SCRIPTS[2])).stderr).toContain("bare has no keys: run corpus-extract with --minhash");
});
