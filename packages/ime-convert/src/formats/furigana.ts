import type { ConversionWord } from "@karakuri/core/records/conversion";

function escapeHtml(text: string): string {
  const entities: Record<string, string> = {
    "&": "&amp;",
    "<": "&lt;",
    ">": "&gt;",
    '"': "&quot;",
    "'": "&#39;",
  };
  return text.replace(/[&<>"']/g, (character) => entities[character]);
}

/** HTML with ruby over the kanji: `<ruby>取<rt>と</rt></ruby>る`. */
export function toRuby(words: ConversionWord[]): string {
  return words
    .flatMap(({ furigana }) => furigana)
    .map(({ text, reading }) =>
      reading ? `<ruby>${escapeHtml(text)}<rt>${escapeHtml(reading)}</rt></ruby>` : escapeHtml(text),
    )
    .join("");
}

/** Plain text with each reading after its kanji: `取(と)る`. */
export function toBrackets(words: ConversionWord[]): string {
  return words
    .flatMap(({ furigana }) => furigana)
    .map(({ text, reading }) => (reading ? `${text}(${reading})` : text))
    .join("");
}
