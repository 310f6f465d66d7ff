import { realpathSync } from "node:fs";
import { join } from "node:path";
import { host } from "../host.ts";
import type { Tool } from "../tool.ts";
import { flagOf, optionGroups } from "./common-options.ts";
import type { OptionSet } from "./option.ts";

const PAGE_COLUMNS = 100;
const FLAG_COLUMNS = 28;

interface DescribedOption {
  usage: string;
  meaning: string;
}

export function usageOf(tool: Tool): string {
  return `${tool.name} [options] ${tool.operands ?? "[FILE...]"}`.trimEnd();
}

export function defaultFormatOf({ formats, defaultFormat }: Tool): string | undefined {
  if (!formats) return undefined;
  const [first] = Object.keys(formats);
  const usual = first !== "text" && "text" in formats ? `${first}, or text on a terminal` : first;
  return `The default format is ${defaultFormat ?? usual}.`;
}

function describe(key: string, options: OptionSet): DescribedOption {
  const { description, placeholder, short, choices, default: fallback } = options[key];
  const hasDefault = typeof fallback === "string" || typeof fallback === "number";
  return {
    usage: `${short ? `-${short}, ` : ""}${flagOf(key, options)} ${placeholder ?? ""}`.trimEnd(),
    meaning: `${description}${choices ? `: ${choices.join(", ")}` : ""}${hasDefault ? ` (default: ${fallback})` : ""}`,
  };
}

export function describedOptions(tool: Tool): { heading: string; options: DescribedOption[] }[] {
  return Object.entries(optionGroups(tool))
    .map(([heading, options]) => ({
      heading,
      options: Object.keys(options).map((key) => describe(key, options)),
    }))
    .filter(({ options }) => options.length > 0);
}

function introduction(tool: Tool): string {
  const examples = tool.examples.map(([command, meaning]) => `  # ${meaning}\n  ${command}\n`);
  return [
    `${tool.name}: ${tool.summary}\n`,
    `Examples:\n${examples.join("")}`,
    `Usage: ${usageOf(tool)}`,
  ].join("\n");
}

/** For a tool started on a terminal with nothing to read. */
export function shortHelp(tool: Tool): string {
  return `${introduction(tool)}\n\nName a file or pipe one in. For the options, run ${tool.name} --help.\n`;
}

export function fullHelp(tool: Tool): string {
  const notes = tool.notes?.split("\n").flatMap((line) => wrap(line, PAGE_COLUMNS));
  const groups = describedOptions(tool).map(({ heading, options }) => [
    `${heading}:`,
    ...options.map(layOut),
  ]);
  const readme = join(realpathSync(host.command[1]), "../../README.md");
  const closing = [defaultFormatOf(tool) ?? [], `Manual: man ${tool.name}, and ${readme}`].flat();
  const paragraphs = [[introduction(tool)], ...(notes ? [notes] : []), ...groups, closing];
  return `${paragraphs.map((lines) => lines.join("\n")).join("\n\n")}\n`;
}

function layOut({ usage, meaning }: DescribedOption): string {
  const margin = `\n${" ".repeat(FLAG_COLUMNS)}`;
  const indented = `  ${usage}`;
  const head = indented.length + 2 <= FLAG_COLUMNS ? indented.padEnd(FLAG_COLUMNS) : indented + margin;
  return head + wrap(meaning, PAGE_COLUMNS - FLAG_COLUMNS).join(margin);
}

function wrap(text: string, columns: number): string[] {
  const lines = text.match(new RegExp(`.{1,${columns}}(?: |$)|\\S+ ?`, "g"));
  return lines?.map((line) => line.trimEnd()) ?? [""];
}
