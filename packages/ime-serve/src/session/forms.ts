import { toFullWidth, toHalfWidth, toHiragana, toKatakana } from "@karakuri/ime";

function letterCases(keys: string): string[] {
  const lower = keys.toLowerCase();
  return [...new Set([keys, keys.toUpperCase(), lower.replace(/^./, (first) => first.toUpperCase()), lower])];
}

/** The ways to write a reading without a dictionary. A repeated key goes round its list. */
export const FORMS = {
  hiragana: (reading) => [toHiragana(reading)],
  katakana: (reading) => [toKatakana(reading)],
  halfKatakana: (reading) => [toHalfWidth(toKatakana(reading))],
  fullLatin: (_reading, keys) => letterCases(keys).map(toFullWidth),
  latin: (_reading, keys) => letterCases(keys),
} satisfies Record<string, (reading: string, keys: string) => string[]>;

export type Form = keyof typeof FORMS;

export function isForm(command: string): command is Form {
  return Object.hasOwn(FORMS, command);
}
