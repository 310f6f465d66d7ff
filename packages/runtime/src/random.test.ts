import { expect, test } from "vitest";
import { Random } from "./random.ts";

const draws = (random: Random) => Array.from({ length: 5 }, () => random.bits());

test("a seed and stream fix the numbers", () => {
  expect(draws(new Random(7, 1))).toEqual(draws(new Random(7, 1)));
  expect(draws(new Random(7, 1))).not.toEqual(draws(new Random(7, 2)));
});

test("the first draws of neighbouring seeds spread evenly", () => {
  const counts = [0, 0, 0, 0];
  for (let seed = 0; seed < 2000; seed++) counts[new Random(seed).below(4)]++;
  for (const count of counts) expect(Math.abs(count - 500)).toBeLessThan(75);
});

test("a shuffle reaches every order", () => {
  const random = new Random(1);
  const orders = new Set();
  for (let i = 0; i < 200; i++) {
    const items = Int8Array.of(0, 1, 2);
    random.shuffle(items);
    orders.add(items.join(""));
  }
  expect([...orders].sort()).toEqual(["012", "021", "102", "120", "201", "210"]);
});
