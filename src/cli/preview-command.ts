/** The command for `--preview`, which writes one page and no text. */

import type { Settings } from "../options/settings.js";
import { writePreview } from "../preview/preview.js";
import { whole } from "../report/figures.js";
import { counted } from "../report/summary.js";
import { prepareInputs } from "../run/corpus.js";
import { complain, Status, say } from "./terminal.js";

export async function previewCommand(settings: Settings, path: string): Promise<number> {
  // As a report, the page is checked before the work, never replaces a file of the user's, and is no input.
  const withReport = { ...settings, report: path };
  const pages = await writePreview(withReport, await prepareInputs(withReport));
  const having = (wanted: string): typeof pages => pages.filter(({ outcome }) => outcome === wanted);
  const [written, filtered, failed] = ["written", "filtered", "failed"].map(having);
  for (const { id, reason } of failed) complain(`${id}: ${reason}`);
  const outcomes = `${whole(written.length)} would be written, ${whole(filtered.length)} filtered, ${whole(failed.length)} failed`;
  if (!settings.quiet) say(`Sampled ${counted(pages.length, "page")}: ${outcomes}. See ${path}`);
  return failed.length > 0 ? Status.SomeFailed : Status.Success;
}
