import { spawnSync } from "node:child_process";
import { ANSWER_LINE, LEDGER_VARIABLE } from "@karakuri/cli/environment";
import { InputError } from "@karakuri/core";

/** A stage that a later one stopped listening to, as `head` does, ends with this. It has not failed. */
const BROKEN_PIPE_STATUS = 141;

/** What timeout(1) gives. */
export const TIMEOUT_STATUS = 124;

const FILE_VARIABLE = /\$\{?FILE\b/;
/** A pipe, and all else that may hold a bar: an escape, a quoted string, `||`. */
const BARS = /\\.|'[^']*'|"(?:\\.|[^"\\])*"|\|\|?/gs;

/** Makes any text one word for a shell. */
export function shellWord(text: string): string {
  return `'${text.replaceAll("'", "'\\''")}'`;
}

export function checkSyntax(pipeline: string): void {
  if (pipeline.trim() === "") throw new InputError("the pipeline is empty");
  const { status, stderr, error } = spawnSync("bash", ["-n", "-c", "--", pipeline], { encoding: "utf8" });
  if (error) throw new InputError("bash is needed to run pipelines, and could not be started");
  if (status !== 0) throw new InputError(`the pipeline is not valid bash: ${stderr.split("\n")[0]}`);
}

/** Whether the first stage names `$FILE`. It then gets no stdin, which ffmpeg, for one, would take for keys. */
export function opensFileItself(pipeline: string): boolean {
  const pipe = [...pipeline.matchAll(BARS)].find(([token]) => token === "|");
  return FILE_VARIABLE.test(pipeline.slice(0, pipe?.index));
}

/**
 * Notes in the ledger each status that the pipeline does not handle itself, in `$(…)` and `<(…)` too, and stops at
 * a failure. pipefail alone would give only the last stage's status, and none from a substitution.
 * `x=$(…)` passes its status on, where `||` or `if` may handle it, so its failure is left to be noted there.
 *
 * A status 1 is an answer if one of our tools has added its line for it. Lines from before the command at hand
 * must not count, or the crash in `tool || crash` would pass. The DEBUG trap therefore counts them before each
 * command that follows a nonzero status. It runs before the ERR trap too, so the count to use is the last but one.
 */
function traps(allowedStatuses: number[]): string {
  const ledger = `"$${LEDGER_VARIABLE}"`;
  return `set -o pipefail -o errtrace -o functrace
batch_latest=0 batch_earlier=0
batch_count() {
  local line
  batch_answers=0
  while read -r line; do [[ $line != ${ANSWER_LINE} ]] || batch_answers=$((batch_answers + 1)); done <${ledger}
}
batch_mark() {
  [[ \${FUNCNAME[1]-} != batch_* ]] || return 0
  batch_commands[BASH_SUBSHELL]=$BASH_COMMAND
  (($1)) || return 0
  batch_count
  batch_earlier=$batch_latest batch_latest=$batch_answers
}
batch_is_assigned() {
  local assignment='^[[:alnum:]_]+="?[$][(]([^$]|[$][^(])*[)]"?$'
  ((BASH_SUBSHELL > 0)) && [[ \${batch_commands[BASH_SUBSHELL - 1]-} =~ $assignment ]]
}
batch_note() {
  (($1)) || return 0
  shift
  local status kind stop= used=$batch_earlier
  batch_latest=$batch_earlier
  for status; do
    case $status in
      0 | ${BROKEN_PIPE_STATUS}) continue ;;
      ${[...allowedStatuses, "none"].join(" | ")}) kind=allowed ;;
      *) batch_count; if ((status == 1 && used++ < batch_answers)); then kind=answer; else kind=failure stop=$status; fi ;;
    esac
    [[ $kind == failure ]] && batch_is_assigned || echo "$kind $status" >>${ledger}
  done
  [[ -z $stop ]] || exit "$stop"
}
trap 'batch_note $? "\${PIPESTATUS[@]}"' ERR
trap 'batch_mark $? "$_"' DEBUG`;
}

/** The bash script for one job. It needs the file on stdin, and the ledger's path in the environment. */
export function scriptFor(pipeline: string, allowedStatuses: number[]): string {
  // Bash would split a bare $FILE at its spaces and expand its brackets.
  const hasBareFile = /(?<!")\$\{?FILE\b/.test(pipeline);
  return [
    // Open for writing only, so that a read fails. An empty stdin would give a wrong result without a word.
    opensFileItself(pipeline) ? "exec 0>/dev/null" : "",
    hasBareFile ? "IFS=; set -o noglob" : "",
    traps(allowedStatuses),
    pipeline,
    "",
    `batch_note $? "\${PIPESTATUS[@]}"`,
  ].join("\n");
}
