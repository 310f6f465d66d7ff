import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { fromMatrix, matchCosts, readNetwork, toMatrixCsv } from "../index.ts";
import { matrixOf } from "../weights.ts";

const sheet = (...rows: string[]) => readNetwork(["name,lat,lon", ...rows].join("\n"));
const [depot, near, far, cafe, inn] = [
  "Depot,35,135",
  "Mart,35,135.1",
  "Mart,35,135.9",
  "Cafe,35,135.2",
  "Inn,35.3,135.05",
];
const twins = sheet(depot, near, far, cafe, inn);
const resorted = sheet(depot, far, near, cafe, inn);
const saved = readNetwork([...toMatrixCsv(twins)].join(""));

test.each([resorted, sheet(inn, far), sheet(depot, "Renamed,35,135.9")])(
  "saved positions find the right rows %#",
  ({ places, costs }) => {
    expect(matrixOf(matchCosts(places, saved).metres)).toEqual(matrixOf(costs.metres));
  },
);

test("a place that has moved, or is new, is named", () => {
  expect(() => matchCosts(sheet(depot, "Cafe,35,135.3").places, saved)).toThrow(
    'has "Cafe" at another position',
  );
  expect(() => matchCosts(sheet(depot, "Mill,35,135.3").places, saved)).toThrow(
    'has "Mill", but the matrix has no row',
  );
});

test("a matrix saved as version 1 still opens, unless its namesakes have changed places", () => {
  const old = readNetwork(readFileSync(new URL("../testing/samples/matrix-1.csv", import.meta.url), "utf8"));
  expect(matrixOf(matchCosts(twins.places, old).metres)).toEqual(matrixOf(twins.costs.metres));
  expect(() => matchCosts(resorted.places, old)).toThrow('"Mart" names several places');
});

test.each([false, true])("both measures and the credit read back (everyday units: %s)", (everydayUnits) => {
  const measure = (there: number) =>
    fromMatrix([
      [0, there],
      [null, 0],
    ]).costs.cost;
  const network = {
    places: sheet(depot, inn).places,
    costs: { seconds: measure(203.3), metres: measure(2371.7), credit: "© Us" },
  };
  const text = [...toMatrixCsv(network, { everydayUnits })].join("");
  expect(readNetwork(text)).toEqual(network);
  // As a German spreadsheet saves it again.
  expect(readNetwork(text.replaceAll(",", ";").replaceAll(".", ",").replace("\n\n", "\n;;;\n"))).toEqual(
    network,
  );
});
