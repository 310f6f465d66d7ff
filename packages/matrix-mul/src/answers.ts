import { InputError } from "@karakuri/core";

/** Undefined leaves the question to the file. */
type Answer = "yes" | "no" | undefined;

/** Reads the value of `--header` or `--labels`. */
export function parseAnswers(text: string): Answer[] {
  return text
    .toLowerCase()
    .split(",")
    .map((word) => {
      if (word === "yes" || word === "no") return word;
      if (word === "auto") return undefined;
      throw new InputError("expected yes, no or auto, or one of them for each input, as in no,yes");
    });
}

/** An answer for each input. A lone one goes for them all. */
export function answersFor(answers: Answer[] | undefined, option: string, count: number): Answer[] {
  if (!answers || answers.length === 1) return Array.from({ length: count }, () => answers?.[0]);
  if (answers.length === count) return answers;
  throw new InputError(
    `${option} has ${answers.length} answers; expected 1, or ${count} for ${count} inputs`,
  );
}
