/** What `--metadata` and `--drop` add to a run's outputs, and the dataset card. */

import { expect, test } from "vitest";
import { Project } from "./project.js";

const PAGE = `<title>a: "b" --- &lt;script> [c](d)\u0085</title><nav>Menu</nav><meta name=author content="no"><p>Text`;
const CARD = "out/.huggingface.yaml";

test.each([[[]], [["--markdown"]]])(
  "front matter holds page text as strings, from a folder and a pipe %s",
  async (flags) => {
    const project = new Project({ "in/a.html": PAGE });
    await project.extract(["in", "--metadata", "--drop", "nav", ...flags]);
    const [file] = Object.values(project.tree());
    const title = String.raw`"a: \"b\" --- \u003cscript> [c\u005d(d)\u0085"`;
    expect(file.replace(/"[\da-f]{64}"/, "HASH")).toBe(
      `---\ntitle: ${title}\nheadline: ${title}\nauthor: "no"\nhash: HASH\n---\nText\n`,
    );
    expect((await project.run(["-", "--metadata", "--drop", "nav", ...flags], { input: PAGE })).stdout).toBe(file);
  },
);

test("a resumed run does a page again when --metadata is turned on", async () => {
  const project = new Project({ "in/a.html": PAGE });
  await project.extract(["in"]);
  expect(await project.extract(["in", "--resume", "--metadata"])).toMatchObject({ written: 1 });
  expect(project.read("out/a.txt")).toMatch(/^---\n/);
});

test("a record has its WARC record's id, and the run's columns are declared", async () => {
  const head = `WARC/1.0\r\nWARC-Type: resource\r\nWARC-Record-ID: <urn:uuid:1>\r\nContent-Type: text/html`;
  const project = new Project({ "a.warc": `${head}\r\nContent-Length: 5\r\n\r\n<p>Hi\r\n\r\n` });
  await project.extract(["a.warc", "--format", "jsonl", "--metadata"]);
  const record = JSON.parse(Object.values(project.tree())[0]);
  expect(record).toMatchObject({ warc_id: "<urn:uuid:1>", author: "", language_score: 0 });
  expect(project.read(CARD).match(/(?<=- name: ).*/g)).toEqual(Object.keys(record));
});

test("the card declares no columns once the input has brought some, and a user's own is kept", async () => {
  const project = new Project({ "a.jsonl": '{"html":"<p>a","n":1}\n' });
  for (const flags of [[], ["--resume"]]) {
    await project.extract(["a.jsonl", "--format", "jsonl", ...flags]);
    expect(project.read(CARD)).toMatch(/data_files: "part-\*"\n#.*\n$/);
  }
  project.write({ [CARD]: "configs: []\n" });
  await project.extract(["a.jsonl", "--format", "jsonl"]);
  expect(project.read(CARD)).toBe("configs: []\n");
});

test("the card changes when a record does, and only then", async () => {
  const project = new Project();
  const cards = [];
  for (const text of ["a", "a", "b"]) {
    project.write({ "in/a.html": text });
    await project.extract(["in", "--format", "parquet"]);
    cards.push(project.read(CARD));
  }
  expect([cards[1] === cards[0], cards[2] === cards[0]]).toEqual([true, false]);
});

test("a --drop selector that matches in no page is named", async () => {
  const project = new Project({ "in/a.html": PAGE, "in/b.html": "<p class=ad>b" });
  const { stderr } = await project.run(["in", "--out", "out", "--drop", "nav, .ad, div.adverts"]);
  expect(stderr).toContain("--drop matched nothing for div.adverts");
  expect(project.report().dropMatches).toEqual({ nav: 1, ".ad": 1, "div.adverts": 0 });
  expect((await project.run(["in/a.html", "--drop", "nav, .ad"])).stderr).toContain("--drop matched nothing for .ad\n");
  expect((await project.run(["in/a.html", "--drop", "nav"])).stderr).toBe("");
});
