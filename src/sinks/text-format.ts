/** The bytes of a document as a text file, or on standard output. */

import type { Document } from "../document/document.js";
import type { ByteBuffer } from "../extractor/byte-buffer.js";
import { Byte } from "../extractor/bytes.js";
import { frontMatter } from "./front-matter.js";

export const endsInNewline = (textBytes: number): boolean => textBytes > 0;

/** Ends the file in `target`, whose start may have streamed already. */
export function appendTextFile(target: ByteBuffer, document: Document, hasStreamed: boolean): void {
  const { text } = document;
  // Only `--metadata` and `--minhash` give these, and neither lets text stream.
  if (document.hash !== undefined || document.minhash !== undefined) target.appendString(frontMatter(document));
  target.appendBytes(text);
  if (hasStreamed || endsInNewline(text.length)) target.push(Byte.LineFeed);
}
