import type { Tool } from "../tool.ts";
import { allOptions, flagOf } from "./common-options.ts";

/** A script that completes options, their choices and file names. It is static, so a Tab never starts Node. */
export function completionScript(tool: Tool, shell: "bash" | "zsh"): string {
  const options = allOptions(tool);
  const flags = Object.keys(options).map((key) => flagOf(key, options));
  const choiceCases = Object.entries(options).flatMap(([key, { choices }]) =>
    choices ? [`    ${flagOf(key, options)}) offered="${choices.join(" ")}" ;;`] : [],
  );
  const handler = `_karakuri_${tool.name.replaceAll("-", "_")}`;
  return [
    ...(shell === "zsh" ? ["autoload -U +X bashcompinit && bashcompinit"] : []),
    `${handler}() {`,
    `  local typed="\${COMP_WORDS[COMP_CWORD]}" offered=""`,
    `  case "$typed" in -*) offered="${flags.join(" ")}" ;; esac`,
    `  case "\${COMP_WORDS[COMP_CWORD-1]}" in`,
    ...choiceCases,
    "  esac",
    '  COMPREPLY=($(compgen -W "$offered" -- "$typed"))',
    "}",
    `complete -o default -F ${handler} ${tool.name}\n`,
  ].join("\n");
}
