import type { Conversion } from "@karakuri/core/records/conversion";
import type { Mode } from "./line-converter.ts";

/** The one line of text for a conversion. A segment with several candidates shows them as `{今日は|教派}`. */
export function describeConversion({ reading, segments, predictions }: Conversion, mode: Mode): string {
  if (mode === "reverse") return reading;
  if (predictions) return predictions.map(({ text }) => text).join("\t");
  return segments
    .map(({ text, candidates }) => (candidates.length > 1 ? `{${candidates.join("|")}}` : text))
    .join("");
}
