/** Refuses a WARC or JSONL file that comes without its name. Read as one page, it would give text that looks sound. */

import { unsupported } from "./damage.js";

const HEAD_BYTES = 4096;

/** The page as it was given. Throws a SourceError, at once or with the first chunk, if it is an archive. */
export function unlessArchive(page: Buffer | AsyncIterable<Buffer>, htmlField: string): Buffer | AsyncIterable<Buffer> {
  if (!Buffer.isBuffer(page)) return refusingArchive(page, htmlField);
  refuseArchive(page, htmlField);
  return page;
}

function refuseArchive(bytes: Buffer, htmlField: string): void {
  const head = bytes.toString("utf8", 0, HEAD_BYTES).trimStart();
  if (/^WARC\/\d\.\d+\r?\n/.test(head)) {
    throw unsupported("this is a WARC file, which is read only from a file named .warc or .warc.gz");
  }
  if (head.startsWith("filedesc://")) throw unsupported("this is an ARC file; convert it to WARC first");
  if (/^\{\s*"/.test(head) && head.includes(`${JSON.stringify(htmlField)}:`)) {
    throw unsupported("this is JSON, which is read only from a file named .jsonl, with one object on each line");
  }
}

export async function* refusingArchive(chunks: AsyncIterable<Buffer>, htmlField: string): AsyncGenerator<Buffer> {
  let isFirst = true;
  for await (const chunk of chunks) {
    if (isFirst) refuseArchive(chunk, htmlField);
    isFirst = false;
    yield chunk;
  }
}
