/** What main content asks of the host. */

/** Replies with the splits and then the leaves of one of the model's forests, or with nothing after the last. */
export declare function readForest(index: i32): void;

/**
 * Takes scripts of JSON-LD with a NUL before each. Replies with the markup of the longest article in them, or with
 * nothing if that has no more than `leastSize` letters.
 */
export declare function readLinkedArticle(start: i32, end: i32, leastSize: i32, hasHeadline: boolean): void;
