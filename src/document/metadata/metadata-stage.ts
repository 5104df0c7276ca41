/** The stage of `--metadata`. */

import { hash } from "node:crypto";
import type { CollectedBytes } from "../../extractor/page-extractor.js";
import type { DocumentOptions } from "../../options/options.js";
import { detectLanguage } from "../language/detect-language.js";
import { markdownProse } from "../language/markdown-prose.js";
import type { Stage } from "../stage.js";
import { chooseMetadata } from "./choose-metadata.js";

export function metadataStage({ markdown }: DocumentOptions): Stage {
  return {
    run(document, { page, facts, plainText }) {
      const isMarkdown = markdown && plainText === document.text;
      const detected = detectLanguage(isMarkdown ? markdownProse(plainText) : plainText, document.lang);
      document.language = detected?.language;
      document.language_score = detected?.score;
      Object.assign(document, chooseMetadata(facts.collected as CollectedBytes, document));
      document.hash = hash("sha256", document.text);
      document.warc_id = page.warcId;
      return undefined;
    },
  };
}
