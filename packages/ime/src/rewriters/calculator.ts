import type { Rewriter } from "./rewriter.ts";

const MAX_EXPRESSION_CHARACTERS = 200;
const SIGNIFICANT_DIGITS = 12;
/** What the keys for `-`, `.` and `/` give in kana mode, and the printed signs. */
const SIGNS: Record<string, string> = { ー: "-", "−": "-", "。": ".", "・": "/", "×": "*", "÷": "/" };
const TOKEN = /\d+\.?\d*|\.\d+|\S/g;

const OPERATORS: Record<string, { precedence: number; apply: (a: number, b: number) => number }> = {
  "+": { precedence: 1, apply: (a, b) => a + b },
  "-": { precedence: 1, apply: (a, b) => a - b },
  "*": { precedence: 2, apply: (a, b) => a * b },
  "/": { precedence: 2, apply: (a, b) => a / b },
  "%": { precedence: 2, apply: (a, b) => a % b },
  "^": { precedence: 3, apply: (a, b) => a ** b },
};
const POWER = OPERATORS["^"].precedence;

/** Precedence climbing. It consumes `tokens`, and a malformed expression gives NaN. */
function evaluate(tokens: string[], lowest: number): number {
  let value = operand(tokens);
  for (let next = OPERATORS[tokens[0]]; next && next.precedence >= lowest; next = OPERATORS[tokens[0]]) {
    tokens.shift();
    const right = evaluate(tokens, Math.min(next.precedence + 1, POWER));
    // NaN ** 0 is 1, which would hide the fault.
    value = Number.isNaN(value) ? value : next.apply(value, right);
  }
  return value;
}

function operand(tokens: string[]): number {
  const token = tokens.shift();
  if (token === "-") return -evaluate(tokens, POWER);
  if (token !== "(") return Number(token);
  const value = evaluate(tokens, 0);
  return tokens.shift() === ")" ? value : Number.NaN;
}

function calculate(reading: string): { expression: string; result: string } | undefined {
  if (reading.length > MAX_EXPRESSION_CHARACTERS || !/^[=＝]|[=＝]$/.test(reading)) return undefined;
  const plain = [...reading.normalize("NFKC")].map((character) => SIGNS[character] ?? character).join("");
  const expression = plain.replace(/^=|=$/, "").trim();
  const tokens = expression.match(TOKEN) ?? [];
  if (tokens.length < 2) return undefined;
  const value = evaluate(tokens, 0);
  if (tokens.length > 0 || !Number.isFinite(value)) return undefined;
  const rounded = Number.isSafeInteger(value) ? value : Number(value.toPrecision(SIGNIFICANT_DIGITS));
  return { expression, result: String(rounded) };
}

/** `1+2*3=` gives 7. */
export const calculator: Rewriter = {
  leading: 2,
  claims: (reading) => calculate(reading) !== undefined,
  rewrite({ reading }) {
    const sum = calculate(reading);
    if (!sum) return [];
    return [sum.result, `${sum.expression}=${sum.result}`].map((text) => ({ text, description: "計算結果" }));
  },
};
