/** Writes the page of `--preview`: a sample of the inputs, each extracted whole and with the run's options. */

import { idOf } from "../document/document.js";
import { binaryContent } from "../document/faults.js";
import { FIELD_LIST } from "../document/fields.js";
import { Pipeline } from "../document/pipeline.js";
import { flagName } from "../options/flags.js";
import type { DocumentOptions } from "../options/options.js";
import type { Settings } from "../options/settings.js";
import { type PreviewedPage, renderPreview } from "../report/html-preview.js";
import type { Inputs } from "../sources/listing/inputs.js";
import { saveFile } from "../storage/staged-file.js";
import { causeOf } from "../storage/system-errors.js";
import { withoutSecrets } from "../storage/urls.js";
import { passagesOf } from "./passages.js";
import { type SampledPage, samplePages } from "./sample.js";

const DEFAULT_SAMPLE_SIZE = 100;
const FIELDS_NOT_SHOWN = ["id", "text", "source", "hash", "warc_id", "minhash"];

function flagsOf(page: DocumentOptions): string {
  const given = Object.entries(page).filter(([, value]) => value !== false);
  return given
    .map(([name, value]) => flagName(name) + (value === true ? "" : ` ${withoutSecrets(`${value}`)}`))
    .join(" ");
}

async function previewPage(sampled: SampledPage, chosen: Pipeline, whole: Pipeline): Promise<PreviewedPage> {
  const { source, page } = sampled;
  const unread = (outcome: "failed" | "skipped", reason: string): PreviewedPage => ({
    id: idOf(source, page),
    outcome,
    reason,
    passages: [],
    metadata: {},
  });
  if ("failure" in sampled) return unread("failed", sampled.failure);
  try {
    const { document, facts, filteredBy } = await chosen.run(source, page, sampled.html, {});
    if (facts.binary !== undefined) return unread("skipped", binaryContent(facts.binary));
    const wholeText = (await whole.run(source, page, sampled.html, {})).document.text;
    const fields = FIELD_LIST.filter(({ name }) => !FIELDS_NOT_SHOWN.includes(name));
    return {
      id: document.id,
      outcome: filteredBy !== undefined ? "filtered" : document.text.length > 0 ? "written" : "empty",
      reason: filteredBy,
      passages: passagesOf(wholeText.toString(), document.text.toString()),
      metadata: Object.fromEntries(fields.map(({ name }) => [name, document[name]?.toString()])),
    };
  } catch (error) {
    return unread("failed", causeOf(error));
  }
}

/** `settings.report` is the page's path. Resolves to the pages on it. */
export async function writePreview(settings: Settings & { report: string }, inputs: Inputs): Promise<PreviewedPage[]> {
  const { page, timeout } = settings;
  const { markdown, links, url, sourceNewlines, cellSeparator, invalidReferences, encoding } = page;
  const layout = { markdown, links, url, sourceNewlines, cellSeparator, invalidReferences, encoding };
  const whole = new Pipeline({ page: layout, timeout });
  const chosen = new Pipeline({ page: { ...page, metadata: true, minhash: false }, timeout });
  const sample = await samplePages(settings, inputs, settings.limit ?? DEFAULT_SAMPLE_SIZE);
  const pages: PreviewedPage[] = [];
  for (const sampled of sample.pages) pages.push(await previewPage(sampled, chosen, whole));
  saveFile(settings.report, renderPreview({ ...sample, flags: flagsOf(page), pages }));
  return pages;
}
