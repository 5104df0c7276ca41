/** What main content asks of the host. */

/** Replies with the splits and then the leaves of the model's forest for a pass, or with nothing after the last pass. */
export declare function readForest(pass: i32): void;
