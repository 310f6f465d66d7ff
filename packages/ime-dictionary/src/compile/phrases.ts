/** The runs of kana and kanji in a text that are long enough to show how words join. */
export function japanesePhrases(text: string): string[] {
  return text.match(/[ぁ-ヶー一-龥々]{3,}/g) ?? [];
}
