import { MAX_CONTEXT_CHARACTERS } from "../limits.ts";
import type { Screen } from "./screen.ts";

/** As much of the text before the cursor as can bear on a conversion. */
export function trimContext(text: string): string {
  return text.slice(-MAX_CONTEXT_CHARACTERS);
}

/** The text before the cursor after a key. One that goes to the editor may move the cursor, so nothing is known. */
export function contextAfter(context: string, { consumed, committed = "" }: Screen): string {
  return consumed ? trimContext(context + committed) : "";
}
