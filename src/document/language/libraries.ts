/**
 * The detectors, behind the name `#language-libraries`. That keeps their megabyte of tables out of the command's bundle,
 * which could not `require` eld either: it is exported for `import` alone.
 */

export { eld } from "eld/extrasmall";
export { francAll } from "franc";
