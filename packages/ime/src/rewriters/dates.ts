import type { Rewriter } from "./rewriter.ts";

const DAYS = new Map([
  ["おととい", -2],
  ["きのう", -1],
  ["さくじつ", -1],
  ["きょう", 0],
  ["ほんじつ", 0],
  ["あした", 1],
  ["あす", 1],
  ["あさって", 2],
  ["しあさって", 3],
]);
const MONTHS = new Map([
  ["せんげつ", -1],
  ["こんげつ", 0],
  ["らいげつ", 1],
]);
const YEARS = new Map([
  ["おととし", -2],
  ["きょねん", -1],
  ["さくねん", -1],
  ["ことし", 0],
  ["らいねん", 1],
  ["さらいねん", 2],
]);
const WEEKDAYS = "日月火水木金土";

const twoDigits = (value: number): string => String(value).padStart(2, "0");
const inEra = (date: Date, parts: Intl.DateTimeFormatOptions): string =>
  date.toLocaleDateString("ja-JP-u-ca-japanese", { era: "long", year: "numeric", ...parts });

function dayForms(date: Date): string[] {
  const [year, month, day] = [date.getFullYear(), date.getMonth() + 1, date.getDate()];
  const weekday = WEEKDAYS[date.getDay()];
  return [
    `${year}/${twoDigits(month)}/${twoDigits(day)}`,
    `${year}-${twoDigits(month)}-${twoDigits(day)}`,
    `${year}年${month}月${day}日`,
    `${month}月${day}日(${weekday})`,
    inEra(date, { month: "long", day: "numeric" }),
    `${weekday}曜日`,
  ];
}

function timeForms(now: Date): string[] {
  const [hour, minute] = [now.getHours(), now.getMinutes()];
  return [
    `${hour}:${twoDigits(minute)}`,
    `${hour}時${minute}分`,
    `${hour < 12 ? "午前" : "午後"}${hour % 12}時${minute}分`,
  ];
}

function formsOf(reading: string, now: Date): string[] {
  const [year, month, day] = [now.getFullYear(), now.getMonth(), now.getDate()];
  const [days, months, years] = [DAYS.get(reading), MONTHS.get(reading), YEARS.get(reading)];
  if (days !== undefined) return dayForms(new Date(year, month, day + days));
  if (months !== undefined) {
    const date = new Date(year, month + months);
    return [`${date.getMonth() + 1}月`, `${date.getFullYear()}年${date.getMonth() + 1}月`];
  }
  if (years !== undefined) return [`${year + years}年`, inEra(new Date(year + years, month, day), {})];
  if (reading === "にちじ") return [`${dayForms(now)[0]} ${timeForms(now)[0]}`];
  return reading === "いま" || reading === "じこく" ? timeForms(now) : [];
}

/** きょう, らいげつ, いま and the like, in local time. */
export const dates: Rewriter = {
  leading: 3,
  rewrite: ({ reading, now }) => formsOf(reading, now).map((text) => ({ text, description: "日時" })),
};
