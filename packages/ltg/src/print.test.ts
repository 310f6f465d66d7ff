import { expect, test } from "vitest";
import { CARDS, printValue, reduce, sameValue } from "./index.ts";

function grow(rounds: number, step) {
  let value = CARDS.I;
  for (let i = 0; i < rounds; i++) value = step(value);
  return value;
}

const deep = () => grow(200_000, (value) => reduce(CARDS.K, value));
const wide = () => grow(200, (value) => reduce(reduce(CARDS.S, value), value));

test("a value is written as the organisers write it", () => {
  expect(printValue(reduce(reduce(CARDS.help, 0), reduce(CARDS.K, 17)))).toBe("help(zero)(K(17))");
});

test("a value deeper than the call stack is printed whole, if asked", () => {
  expect(printValue(deep(), Infinity)).toBe(`${"K(".repeat(200_000)}I${")".repeat(200_000)}`);
});

test("a value of 2^200 parts is cut", () => {
  expect(printValue(wide(), 6)).toBe("S(S(S(...");
  expect(printValue(CARDS.attack, 6)).toBe("attack");
});

test("comparing ends, whatever the size", () => {
  expect(sameValue(reduce(CARDS.K, 3), reduce(CARDS.K, 3))).toBe(true);
  expect(sameValue(reduce(CARDS.K, 3), reduce(CARDS.K, 4))).toBe(false);
  expect(sameValue(wide(), wide())).toBe(false);
});
