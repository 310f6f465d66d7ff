import type { Line } from "@karakuri/core";

/** The lines that hold something other than a comment, trimmed, with full-width characters made plain. */
export function filledLines(text: string): Line[] {
  return text
    .normalize("NFKC")
    .split("\n")
    .map((line, i) => ({ text: line.trim(), number: i + 1 }))
    .filter((line) => line.text !== "" && !line.text.startsWith("#"));
}

/** The whole numbers that make up a line, or undefined if it holds anything else. */
export function wholeNumbers(text: string): number[] | undefined {
  const words = text.split(/[\s,;]+/).filter(Boolean);
  return words.every((word) => /^[-+]?\d{1,15}$/.test(word))
    ? words.map((word) => Number(word) + 0)
    : undefined;
}
