/** Turns the URLs that a run is given into locations, and tells an S3 prefix from an object. */

import { OptionError } from "../../extractor/option-error.js";
import { describe, listFolder } from "../../storage/storage.js";
import type { Location, ReadHooks } from "../../storage/stored-object.js";
import { readFailureReason } from "../../storage/system-errors.js";
import { isRemote, isS3, splitS3, withoutSecrets, withoutSignature } from "../../storage/urls.js";

export function locationOf(url: string): Location {
  const path = withoutSecrets(url);
  return path === url || isS3(url) ? { path } : { path, url };
}

/** Throws for a URL that no run could read. */
export function checkUrl(url: string): void {
  const shown = withoutSecrets(url);
  if (!isRemote(url)) throw new OptionError(`Cannot read ${shown}: only http, https and s3 URLs are read.`);
  if (isS3(url) ? splitS3(url)[0] === "" : !URL.canParse(url)) throw new OptionError(`${shown} is not a valid URL.`);
  if (isS3(url) && shown.length !== url.length) {
    throw new OptionError(`Give the keys for ${shown} in AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, not in the URL.`);
  }
}

/**
 * Each URL once. Two that differ only in a token may be two pages, so the later is numbered and not dropped. Two
 * signatures for one address are one input.
 */
export function distinctLocations(locations: Location[]): Location[] {
  const tokensByPath = new Map<string, Set<string> | string>();
  return locations.flatMap((location) => {
    const { path, url } = location;
    const spelling = url === undefined ? path : withoutSignature(url);
    const earlier = tokensByPath.get(path);
    if (earlier === undefined) {
      tokensByPath.set(path, spelling);
      return location;
    }
    const spellings = typeof earlier === "string" ? new Set([earlier]) : earlier;
    if (spellings.has(spelling)) return [];
    tokensByPath.set(path, spellings.add(spelling));
    return { ...location, path: `${path}${path.includes("?") ? "&" : "?"}~${spellings.size}`, url: url ?? path };
  });
}

/** The prefix that a named S3 URL stands for, with no slash at its end, or else its object. */
export async function prefixOrObject(url: string, hooks: ReadHooks | undefined): Promise<string | Location> {
  const { path } = locationOf(url);
  const [, key] = splitS3(path);
  if (key === "" || key.endsWith("/")) return path.replace(/\/$/, "");
  try {
    return await describe({ path }, hooks);
  } catch (error) {
    // Reading it will fail too, and say why.
    if (!["not-found", "forbidden"].includes(readFailureReason(error))) return { path };
  }
  if (key.includes("*")) throw new OptionError(`S3 has no globs: ${path}. Give the prefix, and use --include.`);
  return (await holdsObjects(path, hooks)) ? path : { path };
}

async function holdsObjects(prefix: string, hooks: ReadHooks | undefined): Promise<boolean> {
  try {
    const { files, folders } = await listFolder(prefix, hooks, 2);
    return files.length + folders.length > 0;
  } catch {
    return false;
  }
}
