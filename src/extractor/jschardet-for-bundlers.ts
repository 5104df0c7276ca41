/** What `#jschardet` is to a bundler. The package's CommonJS build requires `node:zlib`, which an ES bundle cannot. */

export * from "jschardet";
