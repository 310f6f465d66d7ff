import { expect, test } from "vitest";
import { parseProblem } from "../index.ts";

function cableOf(headings, cells, delimiter = ",") {
  const rows = [
    ["name", "x1 (mm)", "y1", "z1", "x2", "y2", "z2", ...headings],
    ["a", 0, 0, 0, 9, 9, 9, ...cells],
  ];
  const text = rows.map((row) => row.map((cell) => `"${cell}"`).join(delimiter)).join("\n");
  return parseProblem(text, { smooth: true }).cables[0];
}

const VIA = [
  [1.5, 2, 3],
  [4, -5, 6],
];

test.each([
  [["Ø", "Min. bend radius"], [4, "6 x OD"], { diameter: 4, bendRadius: 24 }],
  [["Conductor diameter", "Outer diameter (in)"], [1, 0.5], { diameter: 12.7 }],
  [["via"], ["1.5 2 3; 4 -5 6"], { via: VIA }],
  [["Clips"], ["(1.5, 2, 3) (4,-5,6)"], { via: VIA }],
  [["via 2", "via1 x", "via1 y", "via1 z", "via 3"], ["4;-5;6", 1.5, 2, 3, ""], { via: VIA }],
  [
    ["Direction 2", "Direction 1"],
    ["Z-", "+x"],
    { from: { direction: [1, 0, 0] }, to: { direction: [0, 0, -1] } },
  ],
  [["dx2", "dy2", "dz2"], [0, 3, 4], { from: { direction: undefined }, to: { direction: [0, 0.6, 0.8] } }],
  [["Signal direction", "AWG"], ["in", 22], { properties: { "Signal direction": "in", AWG: "22" } }],
])("%j", (headings, cells, cable) => {
  expect(cableOf(headings, cells)).toMatchObject(cable);
});

test("way points may have decimal commas", () => {
  expect(cableOf(["via"], ["1,5 2 3 | 4 -5 6"], ";").via).toEqual(VIA);
});

test.each([
  [["diameter"], ["thick"], 'diameter is "thick"; expected a number'],
  [["diameter"], [-1], "expected 0 or more"],
  [["bend radius"], ["6D"], "a multiple of a diameter"],
  [["via"], ["1 2"], 'via is "1 2"; expected points'],
  [["via"], ["clip A"], 'via is "clip A"; expected points'],
  [["from direction"], ["up"], "expected a direction"],
  [["wire diameter", "hole diameter"], [1, 2], "rename the one that does not count"],
])("%j with %j is refused", (headings, cells, message) => {
  expect(() => cableOf(headings, cells)).toThrow(message);
});

test("a column of bend radii makes every cable smooth", () => {
  expect(parseProblem("name,x1,y1,z1,x2,y2,z2,bend radius\na,0,0,0,1,1,1,")).toMatchObject({ smooth: true });
});
