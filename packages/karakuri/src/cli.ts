import { existsSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { defineTool, handOver, host, nearestWord } from "@karakuri/cli";
import { alignColumns, InputError, quote } from "@karakuri/core";
import { readCatalogue } from "./catalogue.ts";

function listing(): string {
  const entries = readCatalogue();
  const rows = alignColumns(
    entries.map(({ name, summary }) => [name, summary]),
    "l",
  );
  const lines = entries.map(
    ({ subject }, i) => `${subject === entries[i - 1]?.subject ? "" : `\n${subject}\n`}  ${rows[i]}\n`,
  );
  return `${lines.join("").trimStart()}\nRun one by its name, or as karakuri TOOL. Each has --help.\n`;
}

/** Runs the tool that was installed beside this one, or else the one on the PATH. */
async function start(name: string, args: string[]): Promise<never> {
  const names = readCatalogue().map((entry) => entry.name);
  if (!names.includes(name)) {
    const nearest = nearestWord(name, names);
    throw new InputError(
      `unknown tool ${quote(name)}; ${nearest ? `did you mean ${nearest}?` : "karakuri alone lists them"}`,
    );
  }
  const [node, script] = host.command;
  const sibling = join(realpathSync(script), "../../..", name, "bin", `${name}.js`);
  if (existsSync(sibling)) return handOver(node, [sibling, ...args]);
  return handOver(name, args).catch((error: NodeJS.ErrnoException) => {
    throw error.code === "ENOENT"
      ? new InputError(`${name} is not installed; it is in the package @karakuri/${name}`)
      : error;
  });
}

export default defineTool({
  name: "karakuri",
  summary: "List the karakuri tools, or run one.",
  examples: [
    ["karakuri", "List the tools by subject"],
    ["karakuri tsp-ga shops.csv -o round.gpx", "Run one"],
    ["source <(karakuri --completion bash)", "Complete the options of them all"],
  ],
  operands: "[TOOL [ARGUMENT...]]",
  subcommands: readCatalogue,
  interactive: ([name, ...args], _, run) => (name === undefined ? run.print(listing()) : start(name, args)),
});
