import fc from "fast-check";

/** Lists of distinct words over a few letters, small enough for brute force. */
export function smallDictionaries(letters: string, maxLength: number): fc.Arbitrary<string[]> {
  const letter = fc.constantFrom(...letters);
  return fc
    .array(fc.tuple(letter, letter), { maxLength, size: "max" })
    .map((pairs) => pairs.map(([first, last], i) => `${first}${i}${last}`));
}

/** Folds the whole game tree by the plain rules. `combine` gets each playable word with the value after it. */
export function bruteForce<Value>(
  words: string[],
  letter: string | undefined,
  combine: (moves: { word: string; value: Value }[]) => Value,
): Value {
  const memo = new Map<string, Value>();
  const visit = (from: string | undefined, used: number): Value => {
    const key = `${from}${used}`;
    if (memo.has(key)) return memo.get(key) as Value;
    const moves = words.flatMap((word, i) =>
      from === "ん" || used & (1 << i) || !word.startsWith(from ?? "")
        ? []
        : [{ word, value: visit(word.at(-1), used | (1 << i)) }],
    );
    memo.set(key, combine(moves));
    return memo.get(key) as Value;
  };
  return visit(letter, 0);
}
