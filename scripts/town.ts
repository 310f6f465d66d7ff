// npx tsx scripts/town.ts: draws the invented town of fixtures/road-matrix, and its shops.
// Positions are metres east and north of a spot in the open Atlantic, where no real town can be mistaken for it.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { boxAround, lonScale, METRES_PER_DEGREE, type Position } from "../packages/roads/src/geometry.ts";
import { type OsmData, type OsmTags, writePbf } from "../packages/roads/src/testing/write-pbf.ts";
import { Random } from "../packages/runtime/src/index.ts";
import { fixturesFolder } from "./workspace/fixtures.ts";

type Xy = [x: number, y: number];
/** 1 is the north bank, and -1 the south. */
type Side = 1 | -1;

const ORIGIN: Position = { lat: 46.5, lon: -12.5 };
const BLOCK: Xy = [150, 125];
const COLUMNS = 12;
const BRIDGE_COLUMNS = [-9, -3];
const FERRY_COLUMN = 9;
const OLD_TOWN = { column: -3, row: 4, radii: [45, 150, 260, 370], spokes: 12 };
const ISLAND = { x: 1400, radii: [330, 125] };

const random = new Random(17);
const town: OsmData = { nodes: [], ways: [], relations: [] };
const nodeIds = new Map<string, number>();

function range(from: number, to: number, step = 1): number[] {
  return Array.from({ length: Math.round((to - from) / step) + 1 }, (_, i) => from + i * step);
}

function positionOf([x, y]: Xy): Position {
  const lon = ORIGIN.lon + x / METRES_PER_DEGREE / lonScale(ORIGIN.lat);
  return { lat: ORIGIN.lat + y / METRES_PER_DEGREE, lon };
}

/** Lines that share a point share its node. */
function nodeAt(xy: Xy): number {
  const key = xy.map(Math.round).join();
  if (!nodeIds.has(key)) nodeIds.set(key, town.nodes.push({ id: town.nodes.length + 1, ...positionOf(xy) }));
  return nodeIds.get(key) as number;
}

function addWay(line: Xy[], tags: OsmTags): number {
  return town.ways.push({ id: town.ways.length + 1, nodes: line.map(nodeAt), tags });
}

function riverMiddle(x: number): number {
  return 170 * Math.sin(x / 620 + 0.9) - 0.06 * x;
}

function bank(side: Side, x: number): Xy {
  const halfWidth = 45 + 290 / (1 + Math.exp((780 - x) / 210));
  return [x, riverMiddle(x) + side * halfWidth];
}

/** The streets follow the river near it, and straighten further off. Row 0 is the quay. */
function gridPoint(side: Side, column: number, row: number): Xy {
  const [x, y] = bank(side, column * BLOCK[0]);
  const following = Math.exp(-row / 7);
  const inland = side * (45 + row * BLOCK[1]);
  const lean = row * (side * 9 + column * 1.6) + 22 * Math.sin(row / 1.7 + column / 2.9);
  return [x + lean, y * following + (1 - following) * side * (170 + 0.08 * x) + inland];
}

const oldCentre = gridPoint(1, OLD_TOWN.column, OLD_TOWN.row);

function oldPoint(ring: number, spoke: number): Xy {
  const angle = (2 * Math.PI * spoke) / OLD_TOWN.spokes;
  const radius = OLD_TOWN.radii[ring] * (1 + 0.05 * Math.sin(3 * angle + ring));
  return [oldCentre[0] + 1.1 * radius * Math.cos(angle), oldCentre[1] + radius * Math.sin(angle)];
}

function islandPoint(scale: number, turn: number): Xy {
  const angle = 2 * Math.PI * turn;
  const x = ISLAND.x + scale * ISLAND.radii[0] * Math.cos(angle);
  return [x, riverMiddle(x) + scale * ISLAND.radii[1] * Math.sin(angle) * (1 + 0.25 * Math.cos(angle))];
}

function distance(a: Xy, b: Xy): number {
  return Math.hypot(a[0] - b[0], a[1] - b[1]);
}

const wall = range(0, OLD_TOWN.spokes, 0.25).map((spoke) => oldPoint(3, spoke));
const isInOldTown = ([x, y]: Xy): boolean =>
  distance([oldCentre[0] + (x - oldCentre[0]) / 1.1, y], oldCentre) < 405;

/** One block's length of street. Where it meets the old town, it ends on the ring road. */
function addBlockSide(points: Xy[], tags: OsmTags): void {
  const [start, end] = [points[0], points[points.length - 1]];
  if (!isInOldTown(start) && !isInOldTown(end)) {
    if (!points.some(isInOldTown)) addWay(points, tags);
    return;
  }
  if (isInOldTown(start) && isInOldTown(end)) return;
  const [outside, inside] = isInOldTown(start) ? [end, start] : [start, end];
  const detour = (point: Xy): number => 1.3 * distance(outside, point) + distance(point, inside);
  const gate = wall.reduce((best, point) => (detour(point) < detour(best) ? point : best));
  addWay(outside === start ? [start, gate] : [gate, end], tags);
}

function addBank(side: Side, lastRow: (column: number) => number): void {
  const name = side > 0 ? "North" : "South";
  addWay(
    range(-2050, 2050, 25).map((x) => bank(side, x)),
    { natural: "coastline" },
  );
  for (const column of range(-COLUMNS, COLUMNS)) {
    for (const row of range(0, lastRow(column))) {
      const steps = range(0, 1, 0.25);
      if (column < COLUMNS && row <= lastRow(column + 1) && (row % 2 === 0 || random.float() < 0.8)) {
        const highway = row === 0 ? "secondary" : row === 4 ? "tertiary" : "residential";
        const oneway = row === 1 ? "yes" : row === 2 ? "-1" : "no";
        const points = steps.map((step) => gridPoint(side, column + step, row));
        addBlockSide(points, { highway, oneway, name: `${name} Street ${row}` });
      }
      const isMain = BRIDGE_COLUMNS.includes(column) || column === FERRY_COLUMN || column === 3;
      if (row < lastRow(column) + (isMain ? 1 : 0) && (isMain || row < 3 || random.float() < 0.75)) {
        const points = steps.map((step) => gridPoint(side, column, row + step));
        addBlockSide(points, {
          highway: isMain ? "secondary" : "residential",
          name: `${name} Lane ${column}`,
        });
      }
    }
  }
}

function addOldTown(): void {
  const ring = (index: number): Xy[] =>
    range(0, OLD_TOWN.spokes, 0.25).map((spoke) => oldPoint(index, spoke));
  addWay(ring(0), { highway: "tertiary", junction: "roundabout", name: "Market Circus" });
  addWay(ring(1), { highway: "residential", oneway: "-1", surface: "cobblestone", name: "Inner Ring" });
  addWay(ring(2), { highway: "residential", oneway: "yes", name: "Middle Ring" });
  addWay(wall, { highway: "primary", maxspeed: "40", name: "Town Wall" });
  for (const spoke of range(0, OLD_TOWN.spokes - 1)) {
    const line = range(spoke % 3 === 0 ? 0 : 1, 3).map((index) => oldPoint(index, spoke));
    const oneway = ["no", "yes", "-1"][spoke % 3];
    addWay(line, {
      highway: spoke % 3 === 0 ? "tertiary" : "residential",
      oneway,
      name: `Gate Street ${spoke}`,
    });
  }
}

function addCrossings(): void {
  for (const column of BRIDGE_COLUMNS) {
    addWay([gridPoint(-1, column, 0), gridPoint(1, column, 0)], { highway: "primary", bridge: "yes" });
  }
  addWay([gridPoint(-1, 1, 0), gridPoint(1, 1, 0)], { highway: "footway", bicycle: "yes", bridge: "yes" });
  const around = (scale: number): Xy[] => range(0, 1, 1 / 48).map((turn) => islandPoint(scale, turn));
  addWay(around(1), { natural: "coastline" });
  addWay(around(0.68), { highway: "unclassified", name: "Island Round" });
  for (const side of [1, -1] as const) {
    const [slip, quay] = [islandPoint(1, side / 4), gridPoint(side, FERRY_COLUMN, 0)];
    addWay([islandPoint(0.68, side / 4), slip], { highway: "unclassified" });
    addWay([quay, slip], { route: "ferry", motor_vehicle: "yes", duration: "00:03", name: "Island Ferry" });
  }
}

addBank(1, (column) => Math.round(8.4 - ((column + 2) / 6) ** 2));
addBank(-1, (column) => Math.round(6.4 - (column / 6.5) ** 2));
addOldTown();
addCrossings();

const SHOPS: [name: string, at: Xy][] = [
  ["Depot", gridPoint(-1, -7.5, 4.1)],
  ["Market Bakery", oldPoint(1, 1.5)],
  ["Harbour Fish", gridPoint(1, 7.4, 0.1)],
  ["Bridge Café", gridPoint(-1, -3.6, 0.1)],
  ["Clock Tower Books", oldPoint(2, 7.4)],
  ["Island Stores", islandPoint(0.6, 0.02)],
  ["West End Grocer", gridPoint(1, -10.5, 2.1)],
  ["South Bank Deli", gridPoint(-1, 1.5, 1.9)],
  ["Hilltop Pharmacy", gridPoint(1, 1.5, 6.1)],
  ["Mill Lane Florist", gridPoint(1, -7.5, 5.9)],
  ["Boatyard Chandlery", gridPoint(-1, 7.5, 2.1)],
  ["Corner Hardware", gridPoint(1, 2.5, 1.9)],
  ["Orchard Dairy", gridPoint(-1, -1.5, 4.1)],
  ["East Gate Cycles", gridPoint(1, 6.5, 4.1)],
];

const folder = fixturesFolder("road-matrix");
const bounds = boxAround(town.nodes.map(({ lat, lon }) => [lon, lat]));
writeFileSync(join(folder, "town.osm.pbf"), writePbf(town, bounds));
const rows = SHOPS.map(([name, at]) => {
  const { lat, lon } = positionOf(at);
  return `${name},${lat.toFixed(5)},${lon.toFixed(5)}\n`;
});
writeFileSync(join(folder, "shops.csv"), `name,lat,lon\n${rows.join("")}`);
