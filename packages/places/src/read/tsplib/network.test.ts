import { expect, test } from "vitest";
import { readNetwork } from "../../index.ts";
import { distanceOf, tabulate } from "../../weights.ts";

const nodes = (type: string, ...lines: string[]) =>
  `DIMENSION : ${lines.length}\nEDGE_WEIGHT_TYPE : ${type}\nNODE_COORD_SECTION\n${lines.join("\n")}\nEOF\n`;
const weights = (format: string, numbers: string) =>
  `DIMENSION : 4\nEDGE_WEIGHT_TYPE : EXPLICIT\nEDGE_WEIGHT_FORMAT : ${format}\nEDGE_WEIGHT_SECTION\n${numbers}\n`;

test.each([
  ["EUC_2D", "0 0", "2.5 0", 3],
  ["EUC_2D", "0 0", "6e9 8e9", 1e10],
  ["EUC_3D", "0 0 0", "2 3 6.2", 7],
  ["CEIL_2D", "0 0", "1 1", 2],
  ["ATT", "0 0", "30 40", 16],
  ["MAN_2D", "0 0", "1.3 -1.3", 3],
  ["MAN_3D", "0 0 0", "1 2 3", 6],
  ["MAX_2D", "0 0", "1.4 -2.5", 3],
  ["MAX_3D", "0 0 0", "1 2 4.4", 4],
  // 1°50′ of the equator. Rounding 1.50 to 2 degrees would give 130.
  ["GEO", "0 0", "0 1.50", 205],
  ["GEO", "0 0", "0 -1.50", 205],
  ["GEO", "5 5", "5 5", 1],
])("%s from %s to %s is %d", (type, from, to, distance) => {
  expect(distanceOf(readNetwork(nodes(type, `1 ${from}`, `2 ${to}`)).costs.cost)(0, 1)).toBe(distance);
});

test.each([
  ["FULL_MATRIX", "9999 1 2 3 1 9999\n4 5 2 4 9999 6 3 5 6 9999"],
  ["UPPER_ROW", "1 2 3 4 5 6"],
  ["LOWER_COL", "1 2 3 4 5 6"],
  ["LOWER_ROW", "1 2 4 3 5 6"],
  ["UPPER_COL", "1 2 4 3 5 6"],
  ["UPPER_DIAG_ROW", "0 1 2 3 0 4 5 0 6 0"],
  ["LOWER_DIAG_COL", "0 1 2 3 0 4 5 0 6 0"],
  ["LOWER_DIAG_ROW", "0 1 0 2 4 0 3 5 6 0"],
  ["UPPER_DIAG_COL", "0 1 0 2 4 0 3 5 6 0"],
])("reads the layout %s", (format, numbers) => {
  const matrix = tabulate(distanceOf(readNetwork(weights(format, numbers)).costs.cost), 4);
  expect([...matrix]).toEqual([0, 1, 2, 3, 1, 0, 4, 5, 2, 4, 0, 6, 3, 5, 6, 0]);
});

test("reads a loosely written file, with keywords after the sections", () => {
  const text = [
    "\ufeffNAME:loose",
    "COMMENT : EOF and DIMENSION : 9",
    "comment: again",
    "TYPE: TSP (a remark)",
    "NODE_COORD_SECTION :",
    " 004\t0 4e1",
    "1 0 0",
    "",
    "2 +30. 0",
    "3 30 40",
    "FIXED_EDGES_SECTION",
    "1 3 -1",
    "DIMENSION\t:\t4 ",
    "edge_weight_type :euc_2d",
  ].join("\r\n");
  expect(readNetwork(text)).toMatchObject({
    costs: { cost: { coordinates: Float64Array.of(0, 0, 0, 30, 0, 0, 30, 40, 0, 0, 40, 0) } },
    fixed: [[0, 2]],
  });
});

test("display points give positions if they are whole, and never costs", () => {
  const text = `${weights("UPPER_ROW", "1 2 3 4 5 6")}DISPLAY_DATA_SECTION\n1 0 0\n2 0 9\n3 9 9\n`;
  expect(readNetwork(`${text}4 9 0`)).toMatchObject({
    costs: { cost: { metric: "matrix" } },
    places: { positions: { space: "plane" } },
  });
  expect(readNetwork(text).places.positions).toBeUndefined();
});

const two = nodes("EUC_2D", "1 0 0", "2 1 1");

test.each([
  [`TYPE : CVRP\n${two}`, 1, 'TYPE is "CVRP"; expected TSP, ATSP'],
  [nodes("XRAY1", "1 0 0"), 2, 'EDGE_WEIGHT_TYPE is "XRAY1"'],
  [nodes("EUC_2D", "1 0 0", "1 1 1"), 5, "node 1 comes a second time"],
  [nodes("EUC_2D", "0 0 0"), 4, "a node's id is 0; expected 1 to 1"],
  [nodes("EUC_2D", "1 0 0x10"), 4, 'has "0x10"; expected a number'],
  [nodes("EUC_2D", "1 0 1e999"), 4, "y is Infinity"],
  [nodes("EUC_2D", "1 0"), 4, "found 2 numbers; expected id x y"],
  [two.replace(": 2", ": 3"), 3, "has 2 nodes and lacks node 3"],
  [two.replace(": 2", ": 1000001"), 1, "has 1,000,001 nodes; the limit is 1,000,000"],
  [two + two, 7, "goes on after EOF"],
  [weights("UPPER_ROW", "1 2 3 4 5"), 4, "has 5 numbers; expected 6"],
  [weights("UPPER_ROW", "1 2 3 4 5 6 7"), 4, "has 7 numbers; expected 6"],
  [weights("UPPER_ROW", "1 2 3\n4 5 -6"), 6, "a cost is -6"],
  [weights("UPPER_ROW", "").replace(": 4", ": 5001"), 1, "the limit is 5,000"],
])("refuses %j at line %d", (text, line, message) => {
  expect(() => readNetwork(text)).toThrow(
    expect.objectContaining({ message: expect.stringContaining(message), place: { line } }),
  );
});
