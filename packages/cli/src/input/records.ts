import { InputError, type Line, quote, type RawRecord } from "@karakuri/core";

export const MAX_RECORD_CHARACTERS = 400_000_000;

function parseObject(text: string, line: number): RawRecord | InputError {
  try {
    const value = JSON.parse(text);
    if (typeof value === "object" && value !== null && !Array.isArray(value)) return { value, line };
  } catch {
    // The message below is shorter than the parser's, and the same on every Node.
  }
  return new InputError(`found ${quote(text)}; expected a whole JSON object`, { line });
}

/** Reads an object from each line, or from the lines between a lone `{` and a lone `}`, as `jq` prints it. */
export async function* parseRecords(batches: AsyncIterable<Line[]>): AsyncGenerator<RawRecord | InputError> {
  let spread: Line | undefined;
  for await (const batch of batches) {
    for (const { text, number } of batch) {
      if (spread) {
        if (spread.text.length + text.length > MAX_RECORD_CHARACTERS) {
          throw new InputError("the record is too long", { line: spread.number });
        }
        spread.text += text;
        if (text.trimEnd() !== "}") continue;
        yield parseObject(spread.text, spread.number);
        spread = undefined;
        continue;
      }
      const trimmed = text.trim();
      if (trimmed === "{") spread = { text: trimmed, number };
      else if (trimmed !== "") yield parseObject(trimmed, number);
    }
  }
  if (spread) yield parseObject(spread.text, spread.number);
}
