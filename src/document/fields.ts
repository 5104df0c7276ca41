/** The one table of a record's fields, in their order. */

import type { Document } from "./document.js";

export interface Field {
  name: Exclude<keyof Document, "fields">;
  /** Every record has it. */
  isRequired?: boolean;
}

export const FIELDS: readonly Field[] = [
  { name: "id", isRequired: true },
  { name: "text", isRequired: true },
  { name: "source", isRequired: true },
  { name: "url" },
  { name: "date" },
  { name: "title" },
  { name: "lang" },
  { name: "encoding" },
  { name: "truncated" },
];
