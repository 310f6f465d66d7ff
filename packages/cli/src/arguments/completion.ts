import type { Completion, Tool } from "../tool.ts";
import { allOptions, flagOf, type Shell } from "./common-options.ts";

export function completionOf(tool: Tool): Completion {
  const options = allOptions(tool);
  const flags = Object.entries(options).map(([key, { description, placeholder, choices }]) => ({
    flag: flagOf(key, options),
    description,
    takesValue: placeholder !== undefined,
    choices,
  }));
  return { name: tool.name, summary: tool.summary, flags };
}

function handlerOf(name: string): string {
  return `_karakuri_${name.replaceAll("-", "_")}`;
}

function bashLines({ name, flags }: Completion, subcommands: Completion[]): string[] {
  const names = subcommands.map((subcommand) => subcommand.name);
  const handOver = [
    `  if ((COMP_CWORD > 1)); then case "\${COMP_WORDS[1]}" in`,
    ...names.map((subcommand) => `    ${subcommand}) ${handlerOf(subcommand)}; return ;;`),
    "  esac; fi",
  ];
  return [
    `${handlerOf(name)}() {`,
    ...(names.length > 0 ? handOver : []),
    `  local typed="\${COMP_WORDS[COMP_CWORD]}" offered="${names.join(" ")}"`,
    `  case "$typed" in -*) offered="${flags.map(({ flag }) => flag).join(" ")}" ;; esac`,
    `  case "\${COMP_WORDS[COMP_CWORD-1]}" in`,
    ...flags.flatMap(({ flag, choices }) =>
      choices ? `    ${flag}) offered="${choices.join(" ")}" ;;` : [],
    ),
    "  esac",
    '  COMPREPLY=($(compgen -W "$offered" -- "$typed"))',
    "}",
    `complete -o default -F ${handlerOf(name)} ${name}`,
  ];
}

function fishLines({ name, flags }: Completion, subcommands: Completion[]): string[] {
  const word = (text: string): string => `'${text.replace(/['\\]/g, "\\$&")}'`;
  const start = `complete -c ${name}${subcommands.length > 0 ? " -n __fish_is_first_arg" : ""}`;
  const ownLines = flags.map(({ flag, description, takesValue, choices }) => {
    const value = choices ? ` -x -a ${word(choices.join(" "))}` : takesValue ? " -r" : "";
    return `${start} -l ${flag.slice(2)}${value} -d ${word(description)}`;
  });
  const handOver = `complete -c ${name} -n 'not __fish_is_first_arg' -x -a '(__fish_complete_subcommand)'`;
  return [
    ...ownLines,
    ...subcommands.map((subcommand) => `${start} -f -a ${subcommand.name} -d ${word(subcommand.summary)}`),
    ...(subcommands.length > 0 ? [handOver] : []),
  ];
}

/**
 * A script that completes options, their choices and file names. It is static, so a Tab never starts Node.
 *
 * @param subcommands Tools that the command runs by name. They are completed after it, and by themselves.
 */
export function completionScript(command: Completion, shell: Shell, subcommands: Completion[] = []): string {
  const linesOf = shell === "fish" ? fishLines : bashLines;
  return [
    ...(shell === "zsh" ? ["(( $+functions[compdef] )) || { autoload -U compinit && compinit; }"] : []),
    ...(shell === "zsh" ? ["autoload -U +X bashcompinit && bashcompinit"] : []),
    ...subcommands.flatMap((subcommand) => linesOf(subcommand, [])),
    ...linesOf(command, subcommands),
    "",
  ].join("\n");
}
