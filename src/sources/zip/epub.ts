/** The EPUB format: a zip file whose package document lists its chapters in reading order, the spine. */

import { posix } from "node:path";
import { unescape as percentDecode } from "node:querystring";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { Parser } from "htmlparser2";
import { corrupt, failure, unsupported } from "../damage.js";
import { Members } from "../members.js";
import { describeType, isPageType } from "../page-names.js";
import { type Input, type SourceEntry, WHOLE_FILE } from "../source.js";
import { memberContent, type ZipEntry } from "./entries.js";
import { entriesOf } from "./zip.js";

const CONTAINER = "META-INF/container.xml";
const ENCRYPTION = "META-INF/encryption.xml";
const LARGEST_XML_BYTES = 64 << 20;

interface XmlElement {
  /** Without a namespace prefix. */
  name: string;
  attributes: Record<string, string | undefined>;
}

interface Chapter {
  path: string;
  mediaType: string;
}

/** Books are made on systems that ignore letter case, and that spell accents in two ways. */
const folded = (path: string): string => path.normalize().toLowerCase();

class Book {
  private readonly byName = new Map<string, ZipEntry>();

  constructor(
    private readonly input: Input,
    entries: ZipEntry[],
  ) {
    for (const entry of entries) this.byName.set(folded(entry.name), entry);
    for (const entry of entries) this.byName.set(entry.name, entry);
  }

  find(path: string): ZipEntry | undefined {
    return this.byName.get(path) ?? this.byName.get(folded(path));
  }

  /** Throws a SourceError if the book does not say what its chapters are. */
  async spine(): Promise<Chapter[]> {
    const rootFile = (await this.elementsOf(CONTAINER)).find(({ name }) => name === "rootfile");
    const path = percentDecode(rootFile?.attributes["full-path"] ?? "");
    const elements = await this.elementsOf(path);
    const items = new Map(
      elements.flatMap(({ name, attributes }) => (name === "item" ? [[attributes.id, attributes]] : [])),
    );
    const spine = elements.flatMap(({ name, attributes: { idref = "" } }) => {
      if (name !== "itemref") return [];
      const { href = idref, "media-type": mediaType = "text/html" } = items.get(idref) ?? {};
      return { path: posix.join(posix.dirname(path), percentDecode(href.replace(/#.*/, ""))), mediaType };
    });
    if (spine.length === 0) throw corrupt("the book's package document has no spine");
    return spine;
  }

  async encrypted(): Promise<Set<ZipEntry | undefined>> {
    const elements = this.find(ENCRYPTION) ? await this.elementsOf(ENCRYPTION) : [];
    const references = elements.filter(({ name }) => name === "CipherReference");
    return new Set(references.map(({ attributes }) => this.find(percentDecode(attributes.URI ?? ""))));
  }

  private async elementsOf(path: string): Promise<XmlElement[]> {
    const entry = this.find(path);
    if (!entry) throw corrupt(`the book has no ${path || "package document"}`);
    const elements: XmlElement[] = [];
    const onopentag = (name: string, attributes: XmlElement["attributes"]): void => {
      elements.push({ name: name.replace(/^.*:/, ""), attributes });
    };
    const input = { ...this.input, options: { ...this.input.options, maxBytes: LARGEST_XML_BYTES } };
    const bytes = await memberContent(input, entry).whole();
    new Parser({ onopentag }, { xmlMode: true }).end(legacyHookDecode(bytes, "utf-8"));
    return elements;
  }
}

export async function* read(input: Input): AsyncGenerator<SourceEntry> {
  const members = new Members(input);
  const unread = new Set<ZipEntry>();
  for await (const entry of entriesOf(input)) {
    if ("kind" in entry) yield entry;
    else if (!entry.name.endsWith("/")) unread.add(entry);
  }
  const book = new Book(input, [...unread]);
  let [spine, encrypted]: [Chapter[], Set<ZipEntry | undefined>] = [[], new Set()];
  try {
    [spine, encrypted] = [await book.spine(), await book.encrypted()];
  } catch (error) {
    yield failure(error, WHOLE_FILE, "the pages are read in the order of the file");
  }
  for (const { path, mediaType } of spine) {
    const entry = book.find(path);
    if (!entry) yield failure(corrupt("the spine names a chapter that the book does not have"), { key: path });
    if (!entry || !isPageType(mediaType) || !unread.delete(entry)) continue;
    const { name: key, offset, compressedSize } = entry;
    input.position += compressedSize;
    if (encrypted.has(entry)) yield failure(unsupported("the chapter is encrypted (DRM)"), { key, offset });
    else yield await members.pageOf(entry, memberContent(input, entry), describeType(mediaType).xhtml);
  }
  for (const entry of unread) {
    const isLeftOut = spine.length > 0 && members.kindOf(entry) === "page";
    if (isLeftOut) yield { kind: "skip", key: entry.name, offset: entry.offset, reason: "not-in-spine" };
    else yield* members.entriesOf(entry, memberContent(input, entry));
  }
}
