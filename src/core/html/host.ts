/** What the parser asks of the host. */

import { ReferenceMode } from "../options.js";

/** Replies with the text of what may be one character reference. */
export declare function decodeReference(start: i32, end: i32, mode: ReferenceMode): void;

/**
 * Reads a tag with htmlparser2, from the start of its name, and returns the position of its `>`, or -1 if `end` comes
 * first. Replies with words: 1 if the tag closes itself, and then for each attribute the start and end of its name and
 * of its value, which are -1 if it has none.
 */
export declare function tokenizeTag(start: i32, end: i32): i32;
