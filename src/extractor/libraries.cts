/**
 * The libraries that only some pages need. Loading one takes longer than many jobs do, so each is loaded on first use,
 * by a plain `require`, which is synchronous and which bundlers follow.
 */

export const cssWhat = (): typeof import("css-what") => require("css-what");
export const entities = (): typeof import("entities/decode") => require("entities/decode");
export const tagReader = (): typeof import("./tag-reader.js") => require("./tag-reader.js");
export const jschardet = (): typeof import("jschardet") => require("#jschardet");
export const mimeType = (): typeof import("whatwg-mimetype") => require("whatwg-mimetype");
export const encodingSniffer = (): typeof import("encoding-sniffer/sniffer") => require("encoding-sniffer/sniffer");
/** Node's own decoder is wrong for windows-1252, GBK, EUC-KR and Big5. */
export const whatwgEncoding = (): typeof import("@exodus/bytes/encoding.js") => require("@exodus/bytes/encoding.js");

/** The two builds of `src/core`. The module's bytes come as Base64, so that no file has to be found by its path. */
export const coreAsWebAssembly = (): Uint8Array => require("#core/webassembly");
export const coreAsJavaScript = (): ((host: object) => unknown) => require("#core/javascript");
