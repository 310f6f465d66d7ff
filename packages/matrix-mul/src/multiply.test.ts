import { Random } from "@karakuri/runtime";
import fc from "fast-check";
import { expect, test } from "vitest";
import { cheapestOrder } from "./chain-order.ts";
import { multiply } from "./multiply.ts";

function randomMatrix(rows: number, columns: number, random: Random) {
  return { rows, columns, values: Float64Array.from({ length: rows * columns }, () => random.float() - 0.5) };
}

function schoolbook(a, b, i: number, j: number) {
  let sum = 0;
  for (let k = 0; k < a.columns; k++) sum += a.values[i * a.columns + k] * b.values[k * b.columns + j];
  return sum;
}

const bytesOf = ({ values }) => Buffer.from(values.slice().buffer);

test("any shapes give the schoolbook product, to the bit", async () => {
  const side = fc.oneof(
    { weight: 4, arbitrary: fc.integer({ min: 0, max: 9 }) },
    { weight: 1, arbitrary: fc.constantFrom(256, 257, 515) },
  );
  const shapes = fc.tuple(side, side, side).filter(([m, k, n]) => m * k * n < 3e6);
  await fc.assert(
    fc.asyncProperty(shapes, async ([m, k, n]) => {
      const random = new Random(m + k + n);
      const [a, b] = [randomMatrix(m, k, random), randomMatrix(k, n, random)];
      const values = Float64Array.from({ length: m * n }, (_, cell) =>
        schoolbook(a, b, Math.floor(cell / n), cell % n),
      );
      return bytesOf(await multiply([a, b])).equals(bytesOf({ values }));
    }),
    { seed: 1, numRuns: 150 },
  );
});

test("threads change nothing", async () => {
  const random = new Random(1);
  const [a, b] = [randomMatrix(770, 701, random), randomMatrix(701, 803, random)];
  const product = await multiply([a, b], { threads: 3 });
  expect(bytesOf(product).equals(bytesOf(await multiply([a, b], { threads: 1 })))).toBe(true);
  expect(product.values.at(-1)).toBe(schoolbook(a, b, 769, 802));
});

test("zero times NaN is NaN, and stays in its own row", async () => {
  const a = { rows: 2, columns: 1, values: Float64Array.of(Number.NaN, 1) };
  const b = { rows: 1, columns: 1, values: Float64Array.of(0) };
  expect([...(await multiply([a, b])).values]).toEqual([Number.NaN, 0]);
});

test("the order is the cheapest of all bracketings", () => {
  const bruteForce = (sides: number[]) =>
    sides.length === 2
      ? 0
      : Math.min(
          ...sides
            .slice(1, -1)
            .map(
              (side, k) =>
                bruteForce(sides.slice(0, k + 2)) +
                bruteForce(sides.slice(k + 1)) +
                sides[0] * side * sides.at(-1),
            ),
        );
  fc.assert(
    fc.property(
      fc.array(fc.integer({ min: 1, max: 50 }), { minLength: 3, maxLength: 7 }),
      (sides) => cheapestOrder(sides).multiplications === bruteForce(sides),
    ),
    { seed: 1 },
  );
  expect(cheapestOrder([10, 100, 5, 50]).order).toEqual([[0, 1], 2]);
});

test("a chain avoids a partial product that would not fit, and a product past the limit is refused", async () => {
  const ones = (rows, columns) => ({ rows, columns, values: new Float64Array(rows * columns).fill(1) });
  const [column, row] = [ones(50_000, 1), ones(1, 50_000)];
  expect((await multiply([column, row, column])).values[7]).toBe(50_000);
  await expect(multiply([column, row])).rejects.toThrow("the product is 50000 x 50000; the limit is");
  await expect(multiply([row, row], { names: ["a", "b"] })).rejects.toThrow(
    "a is 1 x 50000 and b is 1 x 50000",
  );
});
