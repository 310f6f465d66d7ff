import { describeConversion } from "./describe.ts";
import { LineConverter, type LineConverterOptions } from "./line-converter.ts";

export { InputError } from "@karakuri/core";
export type { Conversion } from "@karakuri/core/records/conversion";
export { type Model, RomajiTable, readModel, readUserDictionary, type UserWord } from "@karakuri/ime";
export { LineConverter, type LineConverterOptions, type Mode } from "./line-converter.ts";

/**
 * Converts the romaji and kana of a text to ordinary Japanese, line by line, as the command does.
 * For segments and candidates, or for many calls with one model, keep a `LineConverter`.
 */
export function convert(text: string, options: LineConverterOptions = {}): string {
  const convertLine = new LineConverter(options).forFile();
  return text
    .split(/\r\n?|\n/)
    .map((line) => describeConversion(convertLine(line), options.mode ?? "convert"))
    .join("\n");
}
