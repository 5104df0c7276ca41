/** The file that tells Hugging Face `datasets` which files in a folder are the data, and what their columns hold. */

import { type FieldType, fieldsFor } from "../document/fields.js";
import { hexHash } from "../storage/string-hash.js";
import type { OutputOptions } from "./formats.js";

export interface PartsNow {
  /** Each part's name and size, in order. */
  listing: string;
  /** This run changed a record. */
  haveChanged: boolean;
  /** This run wrote fields that came from its input. */
  haveInputFields: boolean;
}

const OURS = "# Written by corpus-extract. Remove this line to keep your own changes.\n";
const OPEN = "# No columns are declared, since some come from the input.\n";
const TYPES: Record<FieldType, string> = { string: "dtype: string", number: "dtype: float64", strings: "list: string" };

/** `datasets` keys its cache by the card and the folder's last name, so a card that stayed the same would give old data. */
function revisionOf({ listing, haveChanged }: PartsNow, earlier = ""): string {
  const hash = hexHash(listing);
  const [, earlierHash, count] = /Parts (\w+)\.(\d+)/.exec(earlier) ?? [];
  return `${hash}.${earlierHash === hash ? Number(count) + Number(haveChanged) : 0}`;
}

/**
 * JSONL has its types declared, or a first part that has a date in every record would make `datasets` refuse the `""` in
 * a later one. It also refuses a column that is not declared, so a folder that has ever got fields from its input has none.
 */
function columnsOf({ format, page }: OutputOptions, isOpen: boolean): string {
  if (format !== "jsonl") return "";
  const features = fieldsFor(page).map(({ name, type }) => `  - name: ${name}\n    ${TYPES[type]}\n`);
  return isOpen ? OPEN : `dataset_info:\n  features:\n${features.join("")}`;
}

/** Returns what the card should now hold, or undefined to leave it. */
export function datasetCard(options: OutputOptions, parts: PartsNow, earlier: string | undefined): string | undefined {
  if (earlier !== undefined && !earlier.startsWith(OURS)) return undefined;
  const config = `- config_name: default\n  description: Parts ${revisionOf(parts, earlier)}\n  data_files: "part-*"\n`;
  const columns = columnsOf(options, parts.haveInputFields || earlier?.endsWith(OPEN) === true);
  const card = `${OURS}configs:\n${config}${columns}`;
  return card === earlier ? undefined : card;
}
