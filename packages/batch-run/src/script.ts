import { spawnSync } from "node:child_process";
import { InputError } from "@karakuri/core";
import type { Ending } from "./runner.ts";

/** A stage that a later one stopped listening to, as `head` does, ends with this. It has not failed. */
const BROKEN_PIPE_STATUS = 141;

/** Status 1 is an answer. From this one up, a stage has failed. */
export const FAILURE_STATUS = 2;

/** What timeout(1) gives. */
export const TIMEOUT_STATUS = 124;

/** Makes any text one word for a shell. */
export function shellWord(text: string): string {
  return `'${text.replaceAll("'", "'\\''")}'`;
}

export function checkSyntax(pipeline: string): void {
  if (pipeline.trim() === "") throw new InputError("the pipeline is empty");
  const { status, stderr, error } = spawnSync("bash", ["-n", "-c", "--", pipeline], { encoding: "utf8" });
  if (error) throw new InputError("bash is needed to run pipelines, and could not be started");
  if (status !== 0)
    throw new InputError(
      `the pipeline is not valid bash: ${stderr.split("\n")[0].replace(/^.*line \d+: /, "")}`,
    );
}

/**
 * A bash script that runs the pipeline and exits with the worst status of its stages. pipefail alone gives the
 * last one, so that `crash | grep x` would pass for the answer "no".
 */
export function scriptFor(pipeline: string): string {
  // Bash would split a bare $FILE at its spaces and expand its brackets.
  const hasBareFile = /(?<!")\$\{?FILE\b/.test(pipeline);
  return `set -o pipefail -o errtrace
batch_worst=0
batch_note() {
  local status
  for status; do ((status == ${BROKEN_PIPE_STATUS} || status <= batch_worst)) || batch_worst=$status; done
  ((batch_worst < ${FAILURE_STATUS})) || exit "$batch_worst"
}
trap 'batch_note "\${PIPESTATUS[@]}"' ERR
${hasBareFile ? "IFS=; set -o noglob" : ""}
${pipeline}

batch_note "\${PIPESTATUS[@]}"
exit "$batch_worst"
`;
}

/** A job's status. Bash gives 1 for its own failures too, such as a missing file after `<`, and those are no answer. */
export function statusOf({ status, stderr }: Ending): number {
  return status === 1 && /^bash: .*\d+: /m.test(stderr) ? FAILURE_STATUS : status;
}
