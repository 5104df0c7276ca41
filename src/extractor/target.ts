/** The two builds of the core, which give the same text. The package's public types reach this, and not the core's. */

export type Target = "webassembly" | "javascript";
