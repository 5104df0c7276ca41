/** The three library calls, from the built package. */

import { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { describe, expect, test } from "vitest";
import {
  createExtractStream,
  extractCorpus,
  htmlToText,
  NotHtmlError,
  OptionError,
  RunError,
} from "../dist/src/index.js";
import { manyPages, Project, page } from "./command/project.js";

const LEGACY = '<meta charset="windows-1252"><p>café';
const streamed = (chunks, options?) => text(Readable.from(chunks).pipe(createExtractStream(options)));

describe("htmlToText", () => {
  test("detects the encoding of bytes, and takes a string as it is", () => {
    const bytes = Uint8Array.from(Buffer.from(LEGACY, "latin1"));
    expect([LEGACY, bytes, bytes.buffer].map((html) => htmlToText(html))).toEqual(["café", "café", "café"]);
  });

  test("keeps the options of one call out of the next", () => {
    const html = '<h1>A</h1><p><a href="b">B</a>';
    const options = { markdown: true, links: true };
    expect(htmlToText(html, { ...options, url: "https://example.com/x/" })).toBe("# A\n\n[B](https://example.com/x/b)");
    expect(htmlToText(html, options)).toBe("# A\n\n[B](b)");
    expect([htmlToText(html, { drop: "h1" }), htmlToText(html)]).toEqual(["B", "A\nB"]);
  });

  test("throws a named error for bad options, a binary file or no page", () => {
    expect(() => htmlToText("", { mainContnet: true })).toThrow(
      "Unknown option mainContnet. Did you mean mainContent?",
    );
    expect(() => htmlToText("", { select: "a + b" })).toThrow(OptionError);
    expect(() => htmlToText(Buffer.from("%PDF-1.7\n"))).toThrow(NotHtmlError);
    expect(() => htmlToText(undefined)).toThrow(TypeError);
  });
});

describe("createExtractStream", () => {
  test("takes bytes or strings that are cut anywhere", async () => {
    expect(await streamed([...Buffer.from("<p>a😀<p>é")].map((byte) => Buffer.of(byte)))).toBe("a😀\né");
    expect(await streamed(`${LEGACY}😀`.split(""))).toBe("café😀");
    expect(await streamed([])).toBe("");
  });

  test("gives text before the page ends, and streams do not mix", async () => {
    const [one, other] = [createExtractStream(), createExtractStream()];
    one.write(page("first<p>"));
    other.end(page("other"));
    expect([htmlToText("between"), `${one.read()}`, await text(other)]).toEqual(["between", "first", "other"]);
  });
});

describe("extractCorpus", () => {
  const optionsOf = (project) => ({ inputs: project.path("in"), out: project.path("out") });

  test.each([undefined, 100])("resolves to the report that it writes, with a timeout of %s", async (timeout) => {
    const project = new Project(manyPages(30));
    const seen = [];
    const report = await extractCorpus({
      ...optionsOf(project),
      timeout,
      markdown: true,
      onProgress: (now) => seen.push(now),
    });
    expect(report).toEqual(project.report());
    expect(project.read("out/d0/p0.md")).toBe("in/d0/p0.html\n");
    expect(seen.at(-1)).toMatchObject({ done: 30, total: 30, fraction: 1, failed: 0 });
  });

  test("stops at its signal, and can be resumed", async () => {
    const project = new Project(manyPages(30));
    expect(await extractCorpus({ ...optionsOf(project), signal: AbortSignal.abort() })).toMatchObject({
      status: "interrupted",
    });
    expect(await extractCorpus({ ...optionsOf(project), resume: true })).toMatchObject({
      status: "complete",
      documents: { found: 30 },
    });
  });

  test("rejects bad options, and an output folder that cannot be made", async () => {
    const project = new Project(manyPages(30));
    await expect(extractCorpus({ ...optionsOf(project), workers: 0 })).rejects.toThrow(OptionError);
    await expect(extractCorpus({ inputs: project.path("in") })).rejects.toThrow("Give out");
    await expect(extractCorpus({ ...optionsOf(project), out: project.path("in/d0/p0.html") })).rejects.toThrow(
      RunError,
    );
  });
});
