import { checkLimit, InputError, pastLimit, quote } from "@karakuri/core";
import * as v from "valibot";
import { MOST_CELLS, MOST_JSON_DEPTH, MOST_JSON_OBJECTS } from "../../limits.ts";

const [QUOTE, BACKSLASH, COMMA, LEFT_BRACE, RIGHT_BRACE, LEFT_BRACKET, RIGHT_BRACKET] = Array.from(
  '"\\,{}[]',
  (mark) => mark.charCodeAt(0),
);

export function looksLikeJson(text: string): boolean {
  return /^\s*(?:\{|\[\s*[[{\]])/.test(text);
}

/** Objects on lines of their own, with no comma between, as `jq -c` and GDAL write them. */
export function joinJsonLines(text: string): string {
  const joined = text.replace(/\}(?=\s*\n\s*\{)/g, "},");
  return joined.length === text.length ? text : `[${joined}]`;
}

export function parseJson(text: string): unknown {
  checkJsonSize(text);
  try {
    return JSON.parse(text);
  } catch (error) {
    const position = /at position (\d+)/.exec(String(error))?.[1];
    const line = position === undefined ? undefined : text.slice(0, Number(position)).split("\n").length;
    throw new InputError("is not valid JSON; expected one whole object or array", { line });
  }
}

export function check<Schema extends v.GenericSchema>(
  schema: Schema,
  value: unknown,
  subject: string,
): v.InferOutput<Schema> {
  const result = v.safeParse(schema, value, { abortEarly: true });
  if (result.success) return result.output;
  const [issue] = result.issues;
  const found = issue.input === undefined ? "missing" : quote(issue.received.replaceAll('"', ""));
  throw new InputError(
    `${subject}: ${v.getDotPath(issue) ?? "it"} is ${found}; expected ${issue.expected ?? "Object"}`,
  );
}

/** Refuses outsize JSON before it is parsed, which takes many times the memory of its text. */
function checkJsonSize(text: string): void {
  let [objects, values, depth] = [0, 0, 0];
  let isInString = false;
  for (let i = 0; i < text.length; i++) {
    const code = text.charCodeAt(i);
    if (code === QUOTE) isInString = !isInString;
    else if (isInString) i += Number(code === BACKSLASH);
    else if (code === COMMA) values++;
    else if (code === RIGHT_BRACE || code === RIGHT_BRACKET) depth--;
    else if (code === LEFT_BRACE || code === LEFT_BRACKET) {
      objects += Number(code === LEFT_BRACE);
      if (++depth > MOST_JSON_DEPTH) throw pastLimit(MOST_JSON_DEPTH, "levels of nesting");
    }
  }
  checkLimit(objects, MOST_JSON_OBJECTS, "JSON objects");
  checkLimit(values, MOST_CELLS, "JSON values");
}
