/** A whole run, from its settings to its report. */

import type { Settings } from "../options/settings.js";
import type { Report } from "../report/report.js";
import { OutputError } from "../sinks/sink.js";
import { type Inputs, resolveInputs } from "../sources/listing/inputs.js";
import { hexHash } from "../sources/string-hash.js";
import { Coordinator, type RunHooks } from "./coordinator.js";
import { checkReportCopy, saveReports } from "./report-files.js";
import { RunError } from "./run-error.js";
import { OutputFolder } from "./state/output-folder.js";
import { VERSION } from "./version.js";

/** Stands for all that decides an output's content. What was made under another is made again. */
function fingerprintOf({ page, htmlField, format, compress }: Settings, inputs: Inputs): string {
  const text = Object.entries(page).filter(
    ([, value]) => ![undefined, false, "space", "tab", "replace"].includes(value),
  );
  // Ids are spelled as the inputs are, and parts must not hold one document under two ids.
  const places = [inputs.roots.map(({ path }) => path).sort(), inputs.files.length > 0 && inputs.filesBase];
  return hexHash(JSON.stringify([VERSION, text.sort(), htmlField, format, compress, format !== "txt" && places]));
}

/** Makes an extractor only if an option needs one to be checked. */
export async function checkPageOptions({ page }: Settings): Promise<void> {
  if (page.select === undefined && page.drop === undefined && page.encoding === undefined) return;
  const { loadExtractor } = await import("../text/page-extractor.js");
  await loadExtractor({ select: page.select, drop: page.drop, encoding: page.encoding });
}

/** Rejects with an `OptionError` or a `RunError`, or with what a hook threw. */
export async function runCorpus(settings: Settings, hooks: RunHooks): Promise<Report> {
  await checkPageOptions(settings);
  const inputs = await resolveInputs(settings.inputs, settings.filesFrom);
  const { out } = settings;
  const folder = out === undefined ? undefined : new OutputFolder(out, settings, fingerprintOf(settings, inputs));
  const coordinator = new Coordinator(settings, inputs, folder, hooks);
  let report: Report | undefined;
  try {
    if (settings.report !== undefined) checkReportCopy(settings.report);
    await folder?.open(hooks.signal);
    report = await coordinator.run();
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
