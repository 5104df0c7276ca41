/** What the Markdown writer asks of its host. */

/** The `CharacterClass` and `Bracket` bits of a code point. */
export declare function classifyCharacter(codePoint: i32): i32;

/** Whether `&name;` or `&#1;` stands for a character. */
export declare function isCharacterReference(start: i32, end: i32): boolean;

/** Replies with the formula between its dollar signs, or with nothing if nothing is left of it. */
export declare function delimitTex(start: i32, end: i32, isDisplayed: boolean, isInCell: boolean): void;

/** Replies with the URL that relative links start from, or with nothing. The range is the `href` of a `base`. */
export declare function findBaseUrl(start: i32, end: i32): void;

/** Replies with the resolved URL, or with nothing if it is not valid. */
export declare function resolveUrl(baseStart: i32, baseEnd: i32, start: i32, end: i32): void;
