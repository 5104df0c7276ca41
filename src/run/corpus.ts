/** A whole run, from its settings to its report. */

import { Pipeline } from "../document/pipeline.js";
import type { Settings } from "../options/settings.js";
import type { Report } from "../report/report.js";
import { checkReportCopy } from "../report/report-copy.js";
import { RunError } from "../report/run-error.js";
import { type Inputs, resolveInputs } from "../sources/listing/inputs.js";
import { OutputError } from "../storage/output-error.js";
import { Coordinator, type RunHooks } from "./coordinator.js";
import { OutputFolder } from "./state/output-folder.js";
import { saveReports } from "./state/report-files.js";

/** Checks all that can be checked before a run, and reads its list of files, which may take as long as its writer does. */
export async function prepareInputs(settings: Settings): Promise<Inputs> {
  const { select, drop, encoding, language } = settings.page;
  if ((select ?? drop ?? encoding ?? language) !== undefined) {
    new Pipeline({ page: { select, drop, encoding, language }, timeout: 0 });
  }
  const inputs = await resolveInputs(settings);
  if (settings.report !== undefined) checkReportCopy(settings.report);
  return inputs;
}

/** Rejects with an `OptionError` or a `RunError`, or with what a hook threw. */
export async function runCorpus(settings: Settings, inputs: Inputs, hooks: RunHooks): Promise<Report> {
  const { out } = settings;
  const folder = out === undefined ? undefined : new OutputFolder(out, settings.shard);
  const coordinator = new Coordinator(settings, inputs, folder, hooks);
  let report: Report | undefined;
  try {
    await folder?.open(hooks.signal);
    report = await coordinator.run();
    const hasParts = settings.format !== "txt" && report.documents.found > report.documents.unfinished;
    if (hasParts) folder?.describeParts(settings, report);
    await saveReports(report, folder, settings.report);
    if (coordinator.error !== undefined) throw coordinator.error;
    return report;
  } catch (thrown) {
    // A disk that is full also refuses the report, and the first cause is the one to tell.
    const cause = coordinator.error ?? thrown;
    const error = cause instanceof OutputError ? new RunError(cause.message, { cause: cause.cause }) : cause;
    if (error instanceof RunError) error.report = report;
    throw error;
  } finally {
    folder?.close();
  }
}
