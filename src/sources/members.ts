/** What tar and zip files share: which members are pages, and how a member becomes an entry. */

import { decompressPage, encodedLimit } from "./compression.js";
import { failure, tooLarge, unsupported } from "./damage.js";
import { archiveFormat, PAGE_EXTENSION } from "./formats.js";
import { MemberNames } from "./member-names.js";
import type { SourceEntry } from "./source.js";

/** macOS stores the attributes of `a.html` as `._a.html`, and in a zip file under `__MACOSX`. */
const MACOS_METADATA = /(^|[/\\])(__MACOSX[/\\]|\._[^/\\]*$|\.DS_Store$)/;

const NESTED = "nested-archive";

export interface Member {
  name: string;
  /** Where its header starts. */
  offset: number;
  size: number;
  isRegularFile: boolean;
}

export class Members {
  /** Whether the archive has had no member yet. */
  isEmpty = true;
  private readonly names = new MemberNames();

  constructor(private readonly maxBytes: number) {}

  /** Whether `toEntry` will ask for a member's content. */
  wants(member: Member): boolean {
    return !skipReason(member) && member.size <= encodedLimit(this.maxBytes);
  }

  /** A SourceError from `content` fails this member alone. */
  async toEntry(member: Member, content: () => Buffer | Promise<Buffer>): Promise<SourceEntry> {
    this.isEmpty = false;
    const { offset } = member;
    // `tar -cf pages.tar .` puts this before every name.
    const name = member.name.replace(/^\.\//, "");
    const reason = skipReason(member);
    // A folder would give this file's pages, so passing over it would lose them.
    if (reason === NESTED && archiveFormat(name) === "warc") {
      const cause = unsupported("a WARC file inside another archive is not read; unpack the outer one first");
      return failure(cause, { key: name, offset }, `member at offset ${offset}`);
    }
    if (reason) return { kind: "skip", key: name, offset, reason };
    const { key, outputName } = this.names.next(name);
    try {
      if (member.size > encodedLimit(this.maxBytes)) throw tooLarge(this.maxBytes);
      const html = await decompressPage(await content(), this.maxBytes, "corrupt-member");
      const xhtml = PAGE_EXTENSION.exec(name)?.[1].toLowerCase() === "xhtml";
      return { kind: "document", key, offset, html, outputName, xhtml };
    } catch (error) {
      return failure(error, { key, offset }, `member at offset ${offset}`);
    }
  }
}

function skipReason({ name, isRegularFile }: Member): string | undefined {
  if (MACOS_METADATA.test(name)) return "macos-metadata";
  if (!PAGE_EXTENSION.test(name)) return archiveFormat(name) && !/\.json$/i.test(name) ? NESTED : "not-html";
  return isRegularFile ? undefined : "link-or-special-file";
}
