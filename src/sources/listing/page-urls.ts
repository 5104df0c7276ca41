/** Gives each page of a mirrored site its address. */

import { systemPath } from "../../storage/file-names.js";

/** `%E9` stays: a mirror keeps the escapes that it could not turn into a name. */
const NEEDS_ESCAPE = /[\0-\x20#\\\udc00-\udcff]|%(?![\da-f]{2})/giu;

const escaped = (character: string): string => `%${Buffer.from(systemPath(character)).toString("hex").toUpperCase()}`;

/** `relative` is the page's path under the folder whose address is `base`. A `?` in its last name starts the query. */
export function pageUrlOf(base: string, relative: string): string {
  const path = relative.replace(NEEDS_ESCAPE, escaped).replace(/\?(?=.*\/)/gs, escaped);
  return new URL(`${base.replace(/\/?([?#].*)?$/s, "")}/${path}`).href;
}
