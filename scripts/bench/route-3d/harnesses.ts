import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Route } from "@karakuri/core/records/routing";
import { Random } from "@karakuri/runtime";
import {
  BoxGeometry,
  type BufferGeometry,
  CylinderGeometry,
  ExtrudeGeometry,
  IcosahedronGeometry,
  Mesh,
  Path,
  Shape,
  TorusKnotGeometry,
  Triangle,
  Vector3,
} from "three";
import { STLExporter } from "three/addons/exporters/STLExporter.js";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import type { Bench } from "../support/benchmark.ts";
import { measure } from "../support/measure.ts";
import { faultInHarness, type Wire } from "./harness-referee.ts";

const CABLES = 50;
const CLEARANCE = 1;
const DIAMETERS = [2, 3, 4, 6];
const RADIUS_IN_DIAMETERS = 4;
const TERMINAL_SPACING = 14;
const MAX_SECONDS = 10;
const MAX_MEGABYTES = 500;

interface Part {
  /** What the terminals sit on. */
  bodies: BufferGeometry[];
  others?: BufferGeometry[];
  holds?(point: Vector3): boolean;
}

/** Two rows of drums in a closed cabinet, with a bulkhead between them that has six holes of 28 mm. */
function cabinet(): Part {
  const plate = new Shape().moveTo(-200, -150).lineTo(200, -150).lineTo(200, 150).lineTo(-200, 150);
  plate.holes.push(
    ...[-131, 3, 127].flatMap((x) => [-73, 69].map((y) => new Path().absarc(x, y, 14, 0, 2 * Math.PI))),
  );
  const drums = [-190, 190].flatMap((z) =>
    [-120, 0, 120].map((x) => new CylinderGeometry(35, 35, 200, 128, 64).translate(x, -50, z)),
  );
  const outer = new BoxGeometry(403, 303, 603);
  const inner = new BoxGeometry(400, 300, 600).scale(-1, -1, -1);
  const bulkhead = new ExtrudeGeometry(plate, { depth: 2, bevelEnabled: false });
  return { bodies: drums, others: [outer, inner, bulkhead], holds: ({ y }) => y > -130 };
}

/** Each has about 100,000 triangles. Lengths are in millimetres. */
const PARTS: Record<string, () => Part> = {
  ball: () => ({ bodies: [new IcosahedronGeometry(150, 70)] }),
  knot: () => ({ bodies: [new TorusKnotGeometry(130, 36, 800, 64)] }),
  cabinet,
};

function merged(geometries: BufferGeometry[]): BufferGeometry {
  return mergeGeometries(geometries.map((geometry) => (geometry.index ? geometry.toNonIndexed() : geometry)));
}

function trianglesOf({ attributes: { position } }: BufferGeometry): Triangle[] {
  return Array.from({ length: position.count / 3 }, (_, i) =>
    new Triangle().setFromAttributeAndIndices(position, 3 * i, 3 * i + 1, 3 * i + 2),
  );
}

/** Cables between random points on a part's surface. */
function wiresOn({ bodies, holds = (): boolean => true }: Part): Wire[] {
  const random = new Random(1);
  const triangles = trianglesOf(merged(bodies));
  const terminals: Vector3[] = [];
  while (terminals.length < 2 * CABLES) {
    const point = triangles[random.below(triangles.length)].getMidpoint(new Vector3());
    if (holds(point) && terminals.every((other) => other.distanceTo(point) > TERMINAL_SPACING))
      terminals.push(point);
  }
  return terminals.slice(0, CABLES).map((from, i) => {
    const diameter = DIAMETERS[i % DIAMETERS.length];
    return { from, to: terminals[CABLES + i], diameter, bendRadius: RADIUS_IN_DIAMETERS * diameter };
  });
}

function tableOf(wires: Wire[], isSmooth: boolean): string {
  const rows = wires.map(({ from, to, diameter, bendRadius }, i) => [
    `w${i + 1}`,
    ...from,
    ...to,
    diameter,
    bendRadius,
  ]);
  const headings = ["name", "x1", "y1", "z1", "x2", "y2", "z2", "diameter", "bend radius"];
  return [headings, ...rows].map((row) => `${isSmooth ? row : row.slice(0, -1)}\n`).join("");
}

export async function benchHarnesses(bench: Bench, folder: string): Promise<void> {
  const row = bench.table(
    "mesh",
    "triangles",
    "routes",
    "routed",
    "length",
    "detour",
    "",
    "wall s",
    "CPU s",
    "MB",
  );
  for (const [name, make] of Object.entries(PARTS)) {
    const styles = ["smooth", "axes"].filter((style) => bench.selects(`mesh ${name} ${style}`));
    if (styles.length === 0) continue;
    const part = make();
    const geometry = merged([...part.bodies, ...(part.others ?? [])]);
    const triangles = trianglesOf(geometry);
    const walls = join(folder, `${name}.stl`);
    writeFileSync(walls, new STLExporter().parse(new Mesh(geometry), { binary: true }));
    for (const style of styles) {
      const wires = wiresOn(part).map((wire) => (style === "smooth" ? wire : { ...wire, bendRadius: 0 }));
      const command = ["route-3d", "--walls", walls, `--clearance=${CLEARANCE}`, "--no-all"];
      const { stdout, wallSeconds, cpuSeconds, peakMegabytes } = await measure(command, {
        stdin: tableOf(wires, style === "smooth"),
      });
      const { routes, length }: { routes: Route[]; length: number } = JSON.parse(stdout);
      const fault = faultInHarness(triangles, wires, routes, CLEARANCE);
      bench.check(fault === undefined, `${name}: ${fault}`);
      const direct = routes.reduce(
        (sum, { pair }) => sum + wires[pair - 1].from.distanceTo(wires[pair - 1].to),
        0,
      );
      const isMet = routes.length === CABLES && wallSeconds <= MAX_SECONDS && peakMegabytes < MAX_MEGABYTES;
      const usage = [wallSeconds.toFixed(1), cpuSeconds.toFixed(1), peakMegabytes.toFixed(0)];
      const figures = [routes.length, length.toFixed(0), (length / direct).toFixed(3)];
      row(name, triangles.length, style, ...figures, bench.target(isMet), ...usage);
    }
  }
}
