/**
 * What the core asks of its host: work that is rare, and wants strings or a library. Text goes out as a range of UTF-8
 * bytes, and comes back in `reply`.
 */

/** Throws a `LimitError` with this message. */
export declare function exceedLimit(start: i32, end: i32): void;

/** Replies with the text in Unicode's lower case. */
export declare function lowerCase(start: i32, end: i32): void;
