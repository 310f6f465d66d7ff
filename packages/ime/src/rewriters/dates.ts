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
const ERAS = [
  { name: "令和", start: new Date(2019, 4, 1) },
  { name: "平成", start: new Date(1989, 0, 8) },
  { name: "昭和", start: new Date(1926, 11, 25) },
  { name: "大正", start: new Date(1912, 6, 30) },
  { name: "明治", start: new Date(1868, 9, 23) },
];
const WEEKDAYS = "日月火水木金土";

const twoDigits = (value: number): string => String(value).padStart(2, "0");

/** `Intl` knows the eras too, but loading its calendar takes 6 MB for good. */
function yearInEra(date: Date): string {
  const era = ERAS.find(({ start }) => date >= start);
  if (!era) return `${date.getFullYear()}年`;
  const year = date.getFullYear() - era.start.getFullYear() + 1;
  return `${era.name}${year === 1 ? "元" : year}年`;
}

function dayForms(date: Date): string[] {
  const [year, month, day] = [date.getFullYear(), date.getMonth() + 1, date.getDate()];
  const weekday = WEEKDAYS[date.getDay()];
  return [
    `${year}/${twoDigits(month)}/${twoDigits(day)}`,
    `${year}-${twoDigits(month)}-${twoDigits(day)}`,
    `${year}年${month}月${day}日`,
    `${month}月${day}日(${weekday})`,
    `${yearInEra(date)}${month}月${day}日`,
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
  if (years !== undefined) return [`${year + years}年`, yearInEra(new Date(year + years, month, day))];
  if (reading === "にちじ") return [`${dayForms(now)[0]} ${timeForms(now)[0]}`];
  return reading === "いま" || reading === "じこく" ? timeForms(now) : [];
}

/** きょう, らいげつ, いま and the like, in local time. */
export const dates: Rewriter = {
  leading: 3,
  rewrite: ({ reading, now }) => formsOf(reading, now).map((text) => ({ text, description: "日時" })),
};
