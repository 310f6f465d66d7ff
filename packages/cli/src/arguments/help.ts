import type { Tool } from "../tool.ts";
import { flagOf, optionGroups } from "./common-options.ts";
import type { OptionSet } from "./option.ts";

const PAGE_COLUMNS = 100;
const FLAG_COLUMNS = 28;

function introduction(tool: Tool): string {
  const examples = tool.examples.map(([command, meaning]) => `  # ${meaning}\n  ${command}\n`);
  return [
    `${tool.name}: ${tool.summary}\n`,
    `Examples:\n${examples.join("")}`,
    `Usage: ${tool.name} [options] ${tool.operands ?? "[FILE...]"}`.trimEnd(),
  ].join("\n");
}

/** For a tool started on a terminal with nothing to read. */
export function shortHelp(tool: Tool): string {
  return `${introduction(tool)}\n\nName a file or pipe one in. For the options, run ${tool.name} --help.\n`;
}

export function fullHelp(tool: Tool): string {
  const groups = Object.entries(optionGroups(tool))
    .filter(([, options]) => Object.keys(options).length > 0)
    .map(([heading, options]) =>
      [`${heading}:`, ...Object.keys(options).map((key) => describe(key, options))].join("\n"),
    );
  const notes = tool.notes?.split("\n").flatMap((line) => wrap(line, PAGE_COLUMNS));
  return `${[introduction(tool), ...(notes ? [notes.join("\n")] : []), ...groups].join("\n\n")}\n`;
}

function describe(key: string, options: OptionSet): string {
  const { description, placeholder, short, choices, default: fallback } = options[key];
  const usage = `  ${short ? `-${short}, ` : ""}${flagOf(key, options)} ${placeholder ?? ""}`.trimEnd();
  const hasDefault = typeof fallback === "string" || typeof fallback === "number";
  const meaning = `${description}${choices ? `: ${choices.join(", ")}` : ""}${hasDefault ? ` (default: ${fallback})` : ""}`;
  const margin = `\n${" ".repeat(FLAG_COLUMNS)}`;
  const head = usage.length + 2 <= FLAG_COLUMNS ? usage.padEnd(FLAG_COLUMNS) : usage + margin;
  return head + wrap(meaning, PAGE_COLUMNS - FLAG_COLUMNS).join(margin);
}

function wrap(text: string, columns: number): string[] {
  const lines = text.match(new RegExp(`.{1,${columns}}(?: |$)|\\S+ ?`, "g"));
  return lines?.map((line) => line.trimEnd()) ?? [""];
}
