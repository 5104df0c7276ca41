/** The command for many documents: a run with its progress and summary. */

import type { Settings } from "../options/settings.js";
import type { FilteredDocument, Incident } from "../report/statistics.js";
import { counted, summaryLines } from "../report/summary.js";
import { prepareInputs, runCorpus } from "../run/corpus.js";
import { runFilesOf } from "../run/state/output-folder.js";
import type { OpenSource } from "../sources/source.js";
import { progressView } from "./progress.js";
import { withSignals } from "./signals.js";
import { complain, Status, say, standardOutput } from "./terminal.js";

export const FAILURES_SHOWN = 5;

export const showFailure = ({ id, message }: Incident): void => complain(`${id}: ${message}`);

/** `opened` is the run's one input, a stream whose first bytes have been read. */
export async function corpusCommand(settings: Settings, opened?: OpenSource): Promise<number> {
  const inputs = await prepareInputs(settings);
  const { out, quiet } = settings;
  const stream = out === undefined ? standardOutput() : undefined;
  const view = quiet ? undefined : progressView(stream?.isTTY === true);
  let shown = 0;
  const onFailure = (failure: Incident): void => {
    // With no output folder there is no log to name the rest.
    if (out !== undefined && shown === FAILURES_SHOWN) return;
    shown++;
    view?.clear();
    showFailure(failure);
  };
  const onFiltered = ({ id, reason }: FilteredDocument): void => {
    view?.clear();
    if (!quiet) complain(`${id}: filtered: ${reason}`);
  };
  return withSignals(async (signal) => {
    const report = await runCorpus(settings, inputs, {
      signal,
      stream,
      opened,
      onFailure,
      onFiltered,
      onProgress: view?.show,
    }).finally(view?.clear);
    const files = out === undefined ? {} : runFilesOf(out, settings.shard);
    const unshown = report.documents.failed - shown;
    if (unshown > 0)
      complain(`${counted(unshown, "more failure")}${"failures" in files ? ` in ${files.failures}` : ""}`);
    if (!quiet)
      for (const line of summaryLines(report, { ...files, ...(settings.report && { report: settings.report }) }))
        say(line);
    return report.documents.failed > 0 ? Status.SomeFailed : Status.Success;
  });
}
