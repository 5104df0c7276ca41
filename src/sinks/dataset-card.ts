/** The file that tells Hugging Face `datasets` which files in a folder are the data, and what their columns hold. */

import { type FieldType, fieldsFor } from "../document/fields.js";
import type { OutputOptions } from "./formats.js";

/** Spark, pyarrow and shells pass over this name. */
export const DATASET_CARD = ".huggingface.yaml";

const OURS = "# Written by corpus-extract. Remove this line to keep your own changes.\n";
const FILES = `${OURS}configs:\n- config_name: default\n  data_files: "part-*"\n`;
const OPEN = "# No columns are declared, since some come from the input.\n";
const TYPES: Record<FieldType, string> = { string: "dtype: string", number: "dtype: float64", strings: "list: string" };

/**
 * Returns what the card should now hold, or undefined to leave it. JSONL has its types declared, or a first part that
 * has a date in every record would make `datasets` refuse the `""` in a later one. It also refuses a column that is not
 * declared, so a folder that has ever got fields from its input has no declaration.
 */
export function datasetCard(
  options: OutputOptions,
  earlier: string | undefined,
  hasInputFields: boolean,
): string | undefined {
  if (earlier !== undefined && !earlier.startsWith(OURS)) return undefined;
  const features = fieldsFor(options.page).map(({ name, type }) => `  - name: ${name}\n    ${TYPES[type]}\n`);
  let card = FILES;
  if (options.format === "jsonl") {
    const isOpen = hasInputFields || earlier?.endsWith(OPEN);
    card += isOpen ? OPEN : `dataset_info:\n  features:\n${features.join("")}`;
  }
  return card === earlier ? undefined : card;
}
