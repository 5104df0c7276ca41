/** The names in an output folder. The listing must know them too, so that it takes no output for an input. */

/** Every output folder has one, whichever run wrote it. */
export const STATE_FOLDER = ".corpus-extract";
export const REPORT = "_report.json";
/** Spark, pyarrow and shells pass over this name. */
export const DATASET_CARD = ".huggingface.yaml";
/** All but failures come in healthy runs too, so their names must not match the `*.jsonl` of someone who reads the parts. */
export const LOGS = {
  failures: "_errors.jsonl",
  notices: "_notices.ndjson",
  filtered: "_filtered.ndjson",
  changes: "_changes.ndjson",
};
/** The names at the top that are not for documents. */
export const RESERVED_NAMES = [STATE_FOLDER, REPORT, DATASET_CARD, ...Object.values(LOGS)];

export function textExtension({ page }: { page: { markdown?: boolean } }): string {
  return page.markdown ? ".md" : ".txt";
}
