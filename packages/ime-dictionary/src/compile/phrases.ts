/** The runs of kana and kanji in a text that are long enough to show how words join. */
export function japanesePhrases(text: string): string[] {
  return text.match(/[ぁ-ヶー一-龥々]{3,}/g) ?? [];
}

/** The phrases of lines of patterns that spaces part. `{ご,御}感想` stands for ご感想 and 御感想. */
export function expandPhrases(lines: string[]): string[] {
  const expand = (pattern: string): string[] => {
    const group = /\{(.*?)\}/.exec(pattern);
    return group
      ? group[1].split(",").flatMap((choice) => expand(pattern.replace(group[0], choice)))
      : [pattern];
  };
  return [...new Set(lines.flatMap((line) => line.split(" ")).flatMap(expand))];
}
