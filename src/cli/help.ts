/** The help page, laid out by yargs from the list of flags. */

import yargs from "yargs";
import { FLAG_GROUPS, flagName } from "../options/flags.js";

const USAGE = `Turn HTML into clean text.

Usage: $0 [INPUT...] [options]

An input is a folder, a file or a quoted glob: pages (.html, .htm, .xhtml, .shtml, plain or compressed), WARC, JSONL, tar or zip. With no input, one page is read from standard input.`;

const EXAMPLES: [command: string, purpose: string][] = [
  ["./html --out ./txt --workers 8", "A tree of pages to a tree of .txt files"],
  ["page.html --main-content --markdown", "One article to standard output"],
  ["./html --out ./txt --resume --prune", "A nightly update"],
  ["./crawl --out ./parts --format jsonl --compress zstd", "WARC files to JSONL parts"],
  ["./html --benchmark --workers 1,2,4", "Documents a second at each count"],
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
