import { inMyriads, KANJI_DIGITS, MAX_NUMERAL, parseNumeral, toKanjiNumeral } from "@karakuri/ime-dictionary";
import { toFullWidth } from "../normalize.ts";
import type { Candidate, Rewriter } from "./rewriter.ts";

/** A numeral with what comes before it (第) and after it (a counter). */
const COUNTED =
  /^(第|約|午前|午後|)([0-9０-９〇一二三四五六七八九十百千][0-9０-９,〇一二三四五六七八九十百千万億兆]{0,40})([\p{L}%％]*)$/u;
const FORMAL_FORMS: Record<string, string> = { 一: "壱", 二: "弐", 三: "参", 十: "拾", 万: "萬" };
const CIRCLED = { first: "①".charCodeAt(0), count: 20 };
const ROMAN = { first: "Ⅰ".charCodeAt(0), count: 12 };

function signFor(value: bigint, { first, count }: typeof CIRCLED): string {
  return value >= 1 && value <= count ? String.fromCharCode(first + Number(value) - 1) : "";
}

function formsOf(value: bigint, isBare: boolean): [text: string, description: string][] {
  const digits = String(value);
  return [
    [digits, "数字"],
    [toKanjiNumeral(value), "漢数字"],
    [digits.replace(/\B(?=(\d{3})+$)/g, ","), "数字"],
    [inMyriads(value, String), "数字"],
    [toFullWidth(digits), "全角数字"],
    [digits.replace(/\d/g, (digit) => KANJI_DIGITS[Number(digit)]), "漢数字"],
    [toKanjiNumeral(value, true).replace(/./g, (kanji) => FORMAL_FORMS[kanji] ?? kanji), "大字"],
    [isBare ? signFor(value, CIRCLED) : "", "丸数字"],
    [isBare ? signFor(value, ROMAN) : "", "ローマ数字"],
  ];
}

/** The other ways to write a number, with its counter kept: 三百円 gives 300円 and 参百円. */
export const numbers: Rewriter = {
  leading: 4,
  rewrite({ text, isCounted }): Candidate[] {
    const match = isCounted ? COUNTED.exec(text) : null;
    const value = match ? parseNumeral(match[2]) : undefined;
    if (!match || value === undefined || value > MAX_NUMERAL) return [];
    const [, prefix, , counter] = match;
    return formsOf(value, prefix + counter === "")
      .filter(([numeral]) => numeral !== "")
      .map(([numeral, description]) => ({ text: prefix + numeral + counter, description }));
  },
};
