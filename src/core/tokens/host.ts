/** What the quality rules and MinHash ask of the host, which knows Unicode. Each answer is kept. */

export declare function randomBits(): i32;

/** The bits of `Is`, and above them the `Script`. */
export declare function characterTraits(codePoint: i32): i32;

/** Replies with a line for each word that is cut by a list: the lengths of its tokens as digits, a space, the word. */
export declare function readSpecialCases(): void;

/** Returns the character's `CharacterKind` in MinHash's words, and replies with what it folds to. */
export declare function foldCharacter(codePoint: i32): i32;
