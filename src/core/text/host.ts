/** What the text rules ask of the host. */

/** Replies with the language of code that these classes name, on the code itself or on a block around it, if any. */
export declare function findLanguage(start: i32, end: i32, isWrapper: boolean): void;

/**
 * Replies with a formula's TeX on one line and without delimiters, or with nothing if there is none. Text that is not
 * the formula's `source` is TeX only between delimiters. Returns whether they are those of a displayed formula.
 */
export declare function readTex(start: i32, end: i32, isSource: boolean): boolean;

/** The same for an image, by its `alt` and its `src` as they are written. */
export declare function readImageTex(altStart: i32, altEnd: i32, srcStart: i32, srcEnd: i32): boolean;
