import { InputError } from "@karakuri/core";
import type { Conversion } from "@karakuri/core/records/conversion";
import { toBrackets, toRuby } from "./furigana.ts";
import { type RomajiOptions, toRomaji, toSlug } from "./romaji.ts";

const WORD_FORMATS = { ruby: toRuby, brackets: toBrackets, romaji: toRomaji, slug: toSlug };

/** All but `text` write the words that the mode `reverse` finds. */
export type LineFormat = "text" | keyof typeof WORD_FORMATS;

export interface FormatOptions extends RomajiOptions {
  /** Default `text`. */
  format?: LineFormat;
}

/** A segment with several candidates shows them as `{今日は|教派}`. */
function toText({ reading, segments, words, predictions }: Conversion): string {
  if (words) return reading;
  if (predictions) return predictions.map(({ text }) => text).join("\t");
  return segments
    .map(({ text, candidates }) => (candidates.length > 1 ? `{${candidates.join("|")}}` : text))
    .join("");
}

/** The one line that the command prints for a conversion. */
export function formatLine(
  conversion: Conversion,
  { format = "text", ...options }: FormatOptions = {},
): string {
  if (format === "text") return toText(conversion);
  if (!conversion.words)
    throw new InputError(`the ${format} format gives the reading of ordinary text; expected --reverse`);
  return WORD_FORMATS[format](conversion.words, options);
}
