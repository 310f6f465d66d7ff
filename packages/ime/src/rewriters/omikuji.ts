import type { Rewriter } from "./rewriter.ts";

/** A fortune is listed once for each of its chances in ten. */
const FORTUNES = ["大吉", "大吉", "吉", "吉", "中吉", "中吉", "小吉", "小吉", "末吉", "凶"];

/** おみくじ draws a fortune, which holds for the whole day. */
export const omikuji: Rewriter = {
  leading: 1,
  rewrite({ reading, now }) {
    if (reading !== "おみくじ") return [];
    const day = now.getFullYear() * 372 + now.getMonth() * 31 + now.getDate();
    const draw = Math.imul(Math.imul(day, day) ^ day, 0x9e3779b1) >>> 8;
    return [{ text: FORTUNES[draw % FORTUNES.length], description: "今日の運勢" }];
  },
};
