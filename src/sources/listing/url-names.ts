/** Names the output of a URL after its host and path. The name depends on that URL alone, whatever else is listed. */

import { unescape as decodeEscapes } from "node:querystring";
import { isS3 } from "../../storage/urls.js";
import { archiveFormat, mayBeArchive } from "../formats.js";
import type { OutputNames } from "./output-names.js";

/** `https://example.com/a/b.html` gives `example.com/a/b.txt`. Where another URL could give the same, a hash is added. */
export function outputOfUrl(url: string, names: OutputNames): string {
  const [address, query] = isS3(url) ? [url] : url.split("?");
  const [host, ...segments] = address.split("/").slice(2);
  const last = segments.pop() ?? "";
  const decode = (segment: string): string => (isS3(url) ? segment : decodeEscapes(segment));
  const isArchive = mayBeArchive({ path: url });
  const folders = [host.replace(":", "_"), ...segments.map(decode)].map((folder) => {
    const isLikeOutput = folder.toLowerCase().endsWith(names.naming.extension) || archiveFormat(folder) !== undefined;
    return names.safe(isLikeOutput ? names.hashed(folder, folder, true) : folder);
  });
  const name = decode(last);
  const isPlain = query === undefined && (isArchive || name.endsWith(".html"));
  const stem = name.replace(/(?<=.)\.[a-z]{1,5}$/i, "") || "index";
  const output = isPlain ? names.usual(name) : names.hashed(isArchive ? name : stem, url, isArchive);
  return [...folders, names.safe(output)].join("/");
}
