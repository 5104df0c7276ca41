/** The parser's rare work: character references with `entities`, and irregular tags with htmlparser2's tokenizer. */

import type * as Host from "../core/html/host.js";
import { ReferenceMode } from "../core/options.js";
import type { CoreAccess } from "./core-access.js";
import { entities, tagReader } from "./libraries.cjs";
import type { TagReader } from "./tag-reader.js";

const WRITTEN_REPLACEMENT_CHARACTER = /^&#(0*65533(?!\d)|x0*fffd(?![\da-f]))/i;

function decodeReference(written: string, mode: ReferenceMode): string {
  if (mode === ReferenceMode.Attribute) return entities().decodeHTMLAttribute(written);
  const text = entities().decodeHTML(written);
  const isInvalid = text.startsWith("\ufffd") && !WRITTEN_REPLACEMENT_CHARACTER.test(written);
  return isInvalid && mode === ReferenceMode.KeepInvalid ? written : text;
}

export function htmlCalls(core: CoreAccess): typeof Host {
  let reader: TagReader | undefined;
  return {
    decodeReference: (start, end, mode) => core.reply(decodeReference(core.string(start, end), mode)),
    tokenizeTag(start, end) {
      reader ??= new (tagReader().TagReader)();
      const close = reader.read(core.bytes, start, end);
      core.reply(new Uint8Array(Int32Array.from(reader.words).buffer));
      return close;
    },
  };
}
