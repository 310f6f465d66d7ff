/** Phrases of two characters or more, filed under their last two, so that most places in a text cost one look-up. */
export class PhraseSet {
  private readonly byEnding = new Map<number, string[]>();

  constructor(phrases: string[]) {
    for (const phrase of phrases) {
      const key = endingOf(phrase.charCodeAt(phrase.length - 2), phrase.charCodeAt(phrase.length - 1));
      const alike = this.byEnding.get(key);
      if (alike) alike.push(phrase);
      else this.byEnding.set(key, [phrase]);
    }
  }

  /** How many of the characters of `text` end a phrase, which may have begun in `before`. */
  countEnds(before: string, text: string): number {
    let count = 0;
    let previous = before === "" ? 0 : before.charCodeAt(before.length - 1);
    for (let i = 0; i < text.length; i++) {
      const code = text.charCodeAt(i);
      const phrases = this.byEnding.get(endingOf(previous, code));
      if (phrases && endsInOneOf(before + text, before.length + i + 1, phrases)) count++;
      previous = code;
    }
    return count;
  }
}

/** Within 30 bits, which engines keep unboxed. */
function endingOf(previous: number, last: number): number {
  return (previous << 14) ^ last;
}

function endsInOneOf(text: string, end: number, phrases: string[]): boolean {
  return phrases.some((phrase) => text.endsWith(phrase, end));
}
