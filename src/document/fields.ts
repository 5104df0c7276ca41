/** The one table of a record's fields, in their order. It drives JSONL, Parquet, front matter and the library's types. */

/** What a field of each type holds. */
interface Values {
  string: string;
  number: number;
  strings: string[];
}

export type FieldType = keyof Values;

/** The options that add fields. */
export type FieldOptions = { metadata?: boolean; minhash?: boolean };

interface Column {
  type: FieldType;
  /** Every record has a value. */
  isRequired?: true;
  /** It is there only with this option. */
  option?: keyof FieldOptions;
  inFrontMatter?: true;
}

const ALWAYS = { type: "string", isRequired: true } as const;
const WHEN_KNOWN = { type: "string" } as const;
const OF_THE_PAGE = { ...WHEN_KNOWN, inFrontMatter: true } as const;
const METADATA = { ...OF_THE_PAGE, option: "metadata" } as const;

const FIELDS = {
  /** Stable, unique in the run, and traceable: the source, then `#` and a key for a document in an archive. */
  id: ALWAYS,
  /** With no final newline. */
  text: ALWAYS,
  /** The file that held the document. */
  source: ALWAYS,
  url: OF_THE_PAGE,
  /** When the page was crawled, as its source wrote it. */
  date: WHEN_KNOWN,
  /** The page's `title` element. */
  title: OF_THE_PAGE,
  /** The language that the page declares. */
  lang: WHEN_KNOWN,
  /** The encoding in which the page was read. */
  encoding: WHEN_KNOWN,
  /** Why the crawler stored only the start of the page. */
  truncated: OF_THE_PAGE,
  /** The title without the site's name. */
  headline: METADATA,
  /** Several are joined by `; `. */
  author: METADATA,
  /** `YYYY-MM-DD`. */
  published: METADATA,
  /** The site's name, or else its host. */
  site: METADATA,
  description: METADATA,
  /** The address that the page gives for itself. */
  canonical: METADATA,
  /** Detected from the text: an ISO 639-1 code. */
  language: METADATA,
  /** From 0 to 1: how well the text fits `language`. */
  language_score: { ...METADATA, type: "number" },
  /** The SHA-256 of `text`, in hexadecimal. */
  hash: METADATA,
  /** The `WARC-Record-ID` of the page's record. */
  warc_id: METADATA,
  /** Band keys. Documents that share one are near copies. */
  minhash: { type: "strings", option: "minhash", inFrontMatter: true },
} as const satisfies Record<string, Column>;

type Table = typeof FIELDS;

/** A value for each field that is known. */
export type FieldValues = {
  -readonly [Name in keyof Table as Table[Name] extends typeof ALWAYS ? Name : never]: Values[Table[Name]["type"]];
} & { -readonly [Name in keyof Table]?: Values[Table[Name]["type"]] };

export interface Field extends Column {
  name: keyof Table;
}

export const FIELD_LIST: readonly Field[] = Object.entries(FIELDS).map(([name, column]) => ({
  name: name as keyof Table,
  ...column,
}));

/** The columns of a run's output. */
export function fieldsFor(options: FieldOptions): Field[] {
  return FIELD_LIST.filter(({ option }) => option === undefined || options[option]);
}
