/**
 * The detector, behind the name `#language-libraries`. That keeps its megabyte of tables out of the command's bundle,
 * which could not `require` it either: it is exported for `import` alone.
 */

export { eld } from "eld/extrasmall";
