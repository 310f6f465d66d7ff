import { inputOf } from "@karakuri/cli";
import { strToU8, zipSync } from "fflate";
import { expect, test } from "vitest";
import { readNetworkInput } from "./read-input.ts";

const SIZE = 520;
const places = Array.from({ length: SIZE }, (_, i) => i);
const costOf = (from: number, to: number) => ((from + to) % 97 === 0 ? Infinity : 1000.5 + from * to);

function matrixText(cell: (from: number, to: number) => string) {
  const lines = places.toReversed().map((from) => [`p${from}`, ...places.map((to) => cell(from, to))]);
  return [["", ...places.map((to) => `p${to}`)], ...lines].map((cells) => cells.join(";")).join("\n");
}

const written = (from: number, to: number) => `${costOf(from, to)}`.replace(".", ",");

test.each([
  ["full", written],
  ["triangular", (from: number, to: number) => (from > to ? written(from, to) : "")],
])("a wide %s matrix is read as it arrives, in the order of its columns", async (_, cell) => {
  const {
    places: { names },
    costs: { cost: costs },
  } = await readNetworkInput(inputOf(matrixText(cell)), {});
  const isRight = (cost: number, i: number) =>
    cost === (i % (SIZE + 1) === 0 ? 0 : costOf(Math.floor(i / SIZE), i % SIZE));
  expect(names).toEqual(places.map((place) => `p${place}`));
  expect(costs.metric === "matrix" && costs.matrix.every(isRight)).toBe(true);
});

test.each([
  ["soon", 'cost 8 is "soon"'],
  ["-4", "a cost is -4"],
])("%s near the end of a wide matrix is refused, with its line", async (bad, message) => {
  const text = matrixText((from, to) => (from === 1 && to === 7 ? bad : written(from, to)));
  await expect(readNetworkInput(inputOf(text), {})).rejects.toMatchObject({
    message: expect.stringContaining(message),
    place: { line: SIZE },
  });
});

test("a KMZ file's layers are read where its document links to them", async () => {
  const kml = (body: string) => strToU8(`<?xml version="1.0"?><kml>${body}</kml>`);
  const mark = "<Placemark><name>Mill</name><Point><coordinates>2.5,1.5</coordinates></Point></Placemark>";
  const kmz = zipSync({
    "doc.kml": kml("<NetworkLink><Link><href>layers/a.kml</href></Link></NetworkLink>"),
    "layers/a.kml": kml(mark),
    "layers/unused.kml": kml(mark),
  });
  expect((await readNetworkInput(inputOf(kmz), {})).places.names).toEqual(["Mill"]);
});
