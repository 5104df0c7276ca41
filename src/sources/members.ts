/** What tar and zip files share: which members are read, and how a member becomes entries. */

import { compressionOf, SIGNATURE_BYTES } from "../storage/codecs/codecs.js";
import { ObjectWindow, readableOf } from "../storage/object-window.js";
import { archiveError, encodedLimit, failure, tooLarge } from "./damage.js";
import { MemberNames, type NamePlan } from "./member-names.js";
import { decodePage } from "./page.js";
import { isNamedXhtml, PAGE_EXTENSION } from "./page-names.js";
import type { Format, Input, Place, SourceEntry, SourceError } from "./source.js";

/** macOS stores the attributes of `a.html` as `._a.html`, and in a zip file under `__MACOSX`. */
const MACOS_METADATA = /(^|[/\\])(__MACOSX[/\\]|\._[^/\\]*$|\.DS_Store$)/;

export const CORRUPT_MEMBER = "corrupt-member";

export interface Member {
  name: string;
  /** Where its header starts. */
  offset: number;
  size: number;
  isRegularFile: boolean;
}

/** A member's bytes, whole or as they come. A SourceError or CodecError from either fails that member alone. */
export interface MemberContent {
  whole(): Promise<Buffer>;
  chunks(): AsyncIterable<Buffer>;
  /** `chunks` checks it after the last one. */
  hasChecksum?: boolean;
}

/** `tar -cf pages.tar .` puts this before every name. */
export const keyOf = ({ name }: Member): string => name.replace(/^\.\//, "");

export class Members {
  readonly names: MemberNames;

  constructor(
    private readonly input: Input,
    plan?: NamePlan,
  ) {
    this.names = new MemberNames(plan);
  }

  /** What a folder would give is read: a page, or a file in one of the formats. For anything else, why it is skipped. */
  kindOf({ name, isRegularFile }: Member): "page" | Format | { reason: string } {
    if (MACOS_METADATA.test(name)) return { reason: "macos-metadata" };
    const format = this.input.formatOf(name);
    if (format ? !format.isTakenFromFolders : !PAGE_EXTENSION.test(name)) {
      return { reason: format && !/\.json$/i.test(name) ? "nested-archive" : "not-html" };
    }
    return isRegularFile ? (format ?? "page") : { reason: "link-or-special-file" };
  }

  async *entriesOf(member: Member, content: MemberContent): AsyncGenerator<SourceEntry> {
    const kind = this.kindOf(member);
    if (kind === "page") yield await this.pageOf(member, content);
    else if ("reason" in kind) yield { kind: "skip", key: keyOf(member), offset: member.offset, reason: kind.reason };
    else yield* this.readNested(member, content, kind);
  }

  async pageOf(member: Member, content: MemberContent, xhtml = isNamedXhtml(member.name)): Promise<SourceEntry> {
    const { maxBytes } = this.input.options;
    const { offset, size } = member;
    const { key, outputName } = this.names.next(keyOf(member));
    try {
      if (size > encodedLimit(maxBytes)) throw tooLarge(maxBytes);
      const html = await decodePage(await content.whole(), maxBytes, CORRUPT_MEMBER);
      return { kind: "document", key, offset, html, outputName, xhtml };
    } catch (error) {
      return failure(error, { key, offset }, `member at offset ${offset}`);
    }
  }

  /** An entry's key is the member's, `#` and its own. Its offset is the member's. */
  private async *readNested(member: Member, content: MemberContent, format: Format): AsyncGenerator<SourceEntry> {
    const { offset } = member;
    const { key, outputName } = this.names.next(keyOf(member));
    const placeOf = (inner: Place): Place => ({ key: inner.key ? `${key}#${inner.key}` : key, offset });
    let damage: SourceError | undefined;
    // The reader looks ahead, so an error thrown at it would take sound records with it.
    async function* untilDamage(): AsyncGenerator<Buffer> {
      try {
        yield* content.chunks();
      } catch (error) {
        damage = archiveError(error);
      }
    }
    const { read } = await format.load();
    const chunks = untilDamage();
    const stored = new ObjectWindow(readableOf(chunks));
    const { streams } = this.input;
    let stream: number | undefined;
    try {
      // Compressed records have checksums of their own.
      const isUnchecked = content.hasChecksum && !compressionOf(await stored.from(0, SIGNATURE_BYTES));
      if (isUnchecked && streams && !format.isPage) stream = ++streams.begun;
      for await (const entry of read({ ...this.input, stored })) {
        if (entry.kind !== "document") yield { ...entry, ...placeOf(entry) };
        else if (entry.key) yield { ...entry, ...placeOf(entry), outputName: `${outputName}/${entry.outputName}` };
        else if (!damage) yield { ...entry, ...placeOf(entry), outputName };
      }
    } catch (error) {
      const cause = archiveError(error);
      damage ??= cause;
    } finally {
      await chunks.return(undefined);
    }
    if (damage) yield { ...failure(damage, { key, offset }, `member at offset ${offset}`), spoils: stream };
  }
}
