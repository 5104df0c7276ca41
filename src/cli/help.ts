/** The help page, laid out by yargs from the list of flags. */

import yargs from "yargs";
import { FLAG_GROUPS, flagName } from "../options/flags.js";

const USAGE = `Turn HTML into clean text.

Usage: $0 [INPUT...] [options]

An input is a folder, a file, a quoted glob, an https:// or s3:// URL, or - for standard input. It holds pages (HTML or MHTML) or archives of them (WARC, JSONL, Parquet, tar, zip, EPUB), plain or compressed. A folder gives its pages and WARC files. With no input, standard input is read.`;

const EXAMPLES: [command: string, purpose: string][] = [
  ["./html --out ./txt --workers 8", "A tree of pages to a tree of .txt files"],
  ["./html --out ./txt --resume --prune", "The next night: only what has changed"],
  ["page.html --main-content --markdown", "One article to standard output"],
  ["./site --out ./md --main-content --markdown --metadata", "A site to Markdown with front matter"],
  ["./crawl --out ./corpus --format parquet --main-content --quality all", "WARC files to a training corpus"],
];

const EXIT_STATUS =
  "Exit status: 0 all well; 1 some documents failed and the rest are written; " +
  "2 bad usage, no input, or the run could not go on; 130 or 143 after a signal.";

export function helpText(columns: number): Promise<string> {
  const examples = EXAMPLES.map(([command, purpose]) => `# ${purpose}\n$0 ${command}`).join("\n\n");
  const parser = yargs([]).scriptName("corpus-extract").locale("en").help(false).version(false);
  parser
    .usage(USAGE)
    .epilogue(
      `Examples:\n\n${examples}\n\nShort forms: -o for --out, -w for --workers, -q for --quiet.\n\n${EXIT_STATUS}`,
    )
    .wrap(Math.min(columns, 110));
  for (const [group, flags] of Object.entries(FLAG_GROUPS)) {
    for (const [option, { placeholder, help }] of Object.entries(flags)) {
      parser.option(`${flagName(option).slice(2)} ${placeholder}`.trim(), { group: `${group}:`, description: help });
    }
  }
  return parser.getHelp();
}
