/** Whole numbers between digits and kanji. */

export const KANJI_DIGITS = "〇一二三四五六七八九";
const SMALL_UNITS = ["", "十", "百", "千"];
const LARGE_UNITS = ["", "万", "億", "兆", "京"];
export const MAX_NUMERAL = 10n ** 20n - 1n;

/** Reads 二千二十六, 二〇二六, 12万3000 and the like. Undefined if the units are out of order. */
export function parseNumeral(numeral: string): bigint | undefined {
  let [total, group] = [0n, 0n];
  let digits: bigint | undefined;
  let [smallLimit, largeLimit] = [SMALL_UNITS.length, LARGE_UNITS.length];
  for (const character of numeral.normalize("NFKC").replaceAll(",", "")) {
    const [small, large] = [SMALL_UNITS.indexOf(character), LARGE_UNITS.indexOf(character)];
    if (small >= smallLimit || large >= largeLimit) return undefined;
    if (small > 0) {
      group += (digits ?? 1n) * 10n ** BigInt(small);
      [digits, smallLimit] = [undefined, small];
    } else if (large > 0) {
      total += (group + (digits ?? 0n) || 1n) * 10000n ** BigInt(large);
      [group, digits, smallLimit, largeLimit] = [0n, undefined, SMALL_UNITS.length, large];
    } else {
      digits =
        (digits ?? 0n) * 10n + BigInt(/\d/.test(character) ? character : KANJI_DIGITS.indexOf(character));
    }
  }
  return total + group + (digits ?? 0n);
}

/** Writes each group of four digits through `writeGroup`, followed by its 万, 億, 兆 or 京. */
export function inMyriads(value: bigint, writeGroup: (group: number) => string): string {
  let text = "";
  for (let rest = value, unit = 0; rest > 0n; rest /= 10000n, unit++) {
    if (rest % 10000n > 0n) text = writeGroup(Number(rest % 10000n)) + LARGE_UNITS[unit] + text;
  }
  return text;
}

/** 1234 as 千二百三十四. Formal documents also write the 一 of 一千, so that none can be added later. */
export function toKanjiNumeral(value: bigint, writesOnes = false): string {
  const writeGroup = (group: number): string =>
    [...String(group)]
      .map((digit, i, all) => {
        const unit = SMALL_UNITS[all.length - 1 - i];
        if (digit === "0") return "";
        return (digit === "1" && unit !== "" && !writesOnes ? "" : KANJI_DIGITS[Number(digit)]) + unit;
      })
      .join("");
  return inMyriads(value, writeGroup) || KANJI_DIGITS[0];
}
