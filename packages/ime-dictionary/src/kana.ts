export const KATAKANA_SHIFT = "ア".charCodeAt(0) - "あ".charCodeAt(0);

const shift = (text: string, letters: RegExp, by: number): string =>
  text.replace(letters, (letter) => String.fromCharCode(letter.charCodeAt(0) + by));

export function toKatakana(text: string): string {
  return shift(text, /[ぁ-ゖ]/g, KATAKANA_SHIFT);
}

export function toHiragana(text: string): string {
  // Most words have no katakana, and a test is much quicker than a replacement.
  return /[ァ-ヶ]/.test(text) ? shift(text, /[ァ-ヶ]/g, -KATAKANA_SHIFT) : text;
}
