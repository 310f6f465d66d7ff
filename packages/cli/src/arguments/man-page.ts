import type { Tool } from "../tool.ts";
import { defaultFormatOf, describedOptions, usageOf } from "./help.ts";

/** Makes text literal for roff, where a backslash, and a full stop or apostrophe at the start, are markup. */
function roff(text: string): string {
  return text
    .replaceAll("\\", "\\e")
    .replaceAll("-", "\\-")
    .replaceAll("'", "\\(aq")
    .replace(
      /[^\n -~]/gu,
      (character) => `\\[u${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}]`,
    )
    .replace(/^\./gm, "\\&.");
}

function entry(term: string, meaning: string): string {
  return `.TP\n\\fB${roff(term)}\\fR\n${roff(meaning)}`;
}

const STATUSES = [
  ["0", "Done."],
  ["1", "The input is well formed and the answer is no."],
  ["2", "Bad usage, bad input or failed I/O."],
  ["70", "A bug."],
  ["130", "Interrupted."],
];

/** A tool's page for `man`, from the same declaration as its `--help`. */
export function manPage(tool: Tool, version: string): string {
  const paragraphs = [tool.summary, ...(tool.notes?.split("\n") ?? []), defaultFormatOf(tool) ?? []].flat();
  return [
    `.TH ${roff(tool.name.toUpperCase())} 1 "" "karakuri ${version}" "karakuri"`,
    ".nh\n.ad l",
    `.SH NAME\n${roff(tool.name)} \\- ${roff(tool.summary)}`,
    `.SH SYNOPSIS\n${roff(usageOf(tool))}`,
    `.SH DESCRIPTION\n${paragraphs.map(roff).join("\n.PP\n")}`,
    ".SH EXAMPLES",
    ...tool.examples.map(([command, meaning]) => entry(command, meaning)),
    ".SH OPTIONS",
    ...describedOptions(tool).flatMap(({ heading, options }, index) => [
      ...(index > 0 ? [`.SS ${heading}`] : []),
      ...options.map(({ usage, meaning }) => entry(usage, meaning)),
    ]),
    ".SH EXIT STATUS",
    ...STATUSES.map(([status, meaning]) => entry(status, meaning)),
    `.SH SEE ALSO\n${tool.name === "karakuri" ? "" : "\\fBkarakuri\\fR(1). "}The last line of \\fB${roff(`${tool.name} --help`)}\\fR names the full manual.`,
    "",
  ].join("\n");
}
