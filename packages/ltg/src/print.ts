import { CARD_NAMES, CARDS, Op, type Value } from "./value.ts";

export const DEFAULT_TERM_LENGTH = 100_000;

/** For each `Op`, its card and how many arguments it holds. */
const SPELLINGS: { card: string; held: number }[] = [];
for (let op = Op.I; op <= Op.Help2; op++) {
  const card = CARD_NAMES.find((name) => name !== "zero" && CARDS[name].op === op);
  const previous = SPELLINGS[op - 1];
  SPELLINGS.push(card ? { card, held: 0 } : { card: previous.card, held: previous.held + 1 });
}

/** Writes a value as the organisers do: `S(K(help(zero)))(succ)`. Past `maxLength` it is cut, and ends in `...`. */
export function printValue(value: Value, maxLength: number = DEFAULT_TERM_LENGTH): string {
  let text = "";
  // A value can be far deeper than the call stack.
  const pending: (Value | string)[] = [value];
  for (let next = pending.pop(); next !== undefined; next = pending.pop()) {
    if (typeof next === "object") {
      const { card, held } = SPELLINGS[next.op];
      text += held > 0 ? `${card}(` : card;
      if (held === 1) pending.push(")", next.first);
      if (held === 2) pending.push(")", next.second, ")(", next.first);
    } else text += next === 0 ? "zero" : next;
    if (text.length > maxLength) return `${text.slice(0, maxLength)}...`;
  }
  return text;
}
