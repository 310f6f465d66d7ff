import { existsSync } from "node:fs";
import { register } from "node:module";
import { pathToFileURL } from "node:url";
import { InputError, quote } from "@karakuri/core";
import { PLAYERS } from "./players/index.ts";
import type { Player, Rule } from "./scheduler.ts";

const MODULE_PATH = /\.[cm]?[jt]s$/;

export function messageOf(error: unknown): string {
  return (error instanceof Error ? error.message : String(error)).split("\n")[0];
}

function isRuleList(rules: unknown): rules is Rule[] {
  return Array.isArray(rules) && rules.every((rule) => typeof rule?.play === "function");
}

/** Lets a user's module import this package from anywhere, though it was installed globally. */
function offerLibrary(): void {
  const library = JSON.stringify(import.meta.resolve("#dist/index.js"));
  const hook = `export const resolve = (name, context, next) => next(name === "@karakuri/ltg-play" ? ${library} : name);`;
  register(`data:text/javascript,${encodeURIComponent(hook)}`);
}

async function importPlayer(path: string): Promise<Player> {
  if (!existsSync(path)) throw new InputError("no such file or directory", { source: path });
  offerLibrary();
  let rules: unknown;
  try {
    const { default: player } = await import(pathToFileURL(path).href);
    if (typeof player === "function") rules = player();
  } catch (error) {
    throw new InputError(messageOf(error), { source: path });
  }
  if (isRuleList(rules)) return () => rules;
  throw new InputError("expected a default export such as () => [{ name, when, play }]", { source: path });
}

/** A player of ours by name, or the default export of a user's module. It is good for one match. */
export async function loadPlayer(name: string): Promise<Player> {
  if (MODULE_PATH.test(name)) return importPlayer(name);
  const known = Object.entries(PLAYERS).find(([key]) => key === name.toLowerCase());
  if (known) return known[1];
  throw new InputError(
    `--strategy is ${quote(name)}; expected ${Object.keys(PLAYERS).join(", ")} or a .js or .mjs file`,
  );
}
