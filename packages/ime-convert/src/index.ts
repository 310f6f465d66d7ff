import { linesOf } from "@karakuri/core";
import { type FormatOptions, formatLine } from "./formats/line.ts";
import { LineConverter, type LineConverterOptions } from "./line-converter.ts";

export { InputError } from "@karakuri/core";
export type { Conversion } from "@karakuri/core/records/conversion";
export {
  loadDictionary,
  type Model,
  RomajiTable,
  readModel,
  readUserDictionary,
  type UserWord,
} from "@karakuri/ime";
export { type FormatOptions, formatLine } from "./formats/line.ts";
export { LineConverter, type LineConverterOptions, type Mode } from "./line-converter.ts";

/**
 * Converts the romaji and kana of a text to ordinary Japanese, line by line, as the command does.
 * For segments and candidates, or for many calls with one model, keep a `LineConverter`.
 */
export function convert(text: string, options: LineConverterOptions & FormatOptions = {}): string {
  const convertLine = new LineConverter(options).forFile();
  return linesOf(text)
    .map((line) => formatLine(convertLine(line), options))
    .join("\n");
}
