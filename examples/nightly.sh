#!/usr/bin/env bash
# Brings a tree of text up to date, for cron or a scheduler. It prints one line, and fails if a person should look.
#
#   examples/nightly.sh ./html ./txt
#
# A few broken pages are normal in a crawl, so up to MAX_FAILED_PERCENT of the documents may fail.
set -uo pipefail

input=${1:?Give the folder of pages}
out=${2:?Give the output folder}

corpus-extract "$input" --out "$out" --resume --prune --quiet
status=$?

case $status in
  0 | 1) ;;
  130 | 143) echo "Stopped by a signal. The next run will go on from here." >&2; exit "$status" ;;
  *) echo "The run could not go on (status $status)." >&2; exit "$status" ;;
esac

node - "$out/_report.json" "${MAX_FAILED_PERCENT:-1}" <<'SCRIPT'
const [path, maxFailedPercent] = process.argv.slice(2);
const { documents, failedByReason, orphans, partialListing } = JSON.parse(require("node:fs").readFileSync(path, "utf8"));
const { found, written, empty, unchanged, failed } = documents;
console.log(`${found} found, ${written + empty} extracted, ${unchanged} unchanged, ${failed} failed, ${orphans.pruned} pruned`);

const trouble = [
  100 * failed > Number(maxFailedPercent) * found && "Too many documents failed: see _errors.jsonl.",
  // One such failure can stand for any number of documents.
  (failedByReason["corrupt-archive"] || failedByReason["truncated-archive"]) && "An archive is damaged: see _errors.jsonl.",
  partialListing && `Part of the input was not seen: ${partialListing}`,
].filter(Boolean);
for (const line of trouble) console.error(line);
process.exitCode = trouble.length > 0 ? 1 : 0;
SCRIPT
