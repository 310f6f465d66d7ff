import type { Route } from "@karakuri/core/records/routing";
import { Box3, Triangle, Vector3 } from "three";

/** Routes are tested at points this far apart, in millimetres. */
const STEP = 0.5;
const TOLERANCE = 0.01;
/** Larger than any distance that must be kept. */
const BUCKET = 8;
/** Within this many times its gap of a terminal, a cable may be nearer to a wall. */
const LEAD_GAPS = 4;

export interface Wire {
  from: Vector3;
  to: Vector3;
  diameter: number;
  bendRadius: number;
}

class Buckets<Item> {
  private readonly items = new Map<string, Item[]>();

  /** An item is found from every point within a bucket's side of its box. */
  add(item: Item, box: Box3): void {
    const [min, max] = [box.min, box.max].map((corner) => corner.clone().divideScalar(BUCKET).floor());
    for (let x = min.x - 1; x <= max.x + 1; x++) {
      for (let y = min.y - 1; y <= max.y + 1; y++) {
        for (let z = min.z - 1; z <= max.z + 1; z++) {
          const key = `${x},${y},${z}`;
          if (!this.items.get(key)?.push(item)) this.items.set(key, [item]);
        }
      }
    }
  }

  near(point: Vector3): Item[] {
    return this.items.get(`${point.clone().divideScalar(BUCKET).floor().toArray()}`) ?? [];
  }
}

function samplesOf(line: Vector3[]): Vector3[] {
  return line.slice(1).flatMap((to, i) => {
    const count = Math.ceil(line[i].distanceTo(to) / STEP);
    return Array.from({ length: count }, (_, step) => line[i].clone().lerp(to, step / count));
  });
}

function radiusThrough(a: Vector3, b: Vector3, c: Vector3): number {
  return (a.distanceTo(b) * b.distanceTo(c) * a.distanceTo(c)) / (4 * new Triangle(a, b, c).getArea());
}

/** The first rule that the routes break, by three.js's geometry and none of the tool's. */
export function faultInHarness(
  triangles: Triangle[],
  wires: Wire[],
  routes: Route[],
  clearance: number,
): string | undefined {
  const walls = new Buckets<Triangle>();
  for (const triangle of triangles)
    walls.add(triangle, new Box3().setFromPoints([triangle.a, triangle.b, triangle.c]));
  const laid = new Buckets<{ point: Vector3; radius: number }>();
  const nearest = new Vector3();
  for (const { pair, points = [] } of routes) {
    const { from, to, diameter, bendRadius } = wires[pair - 1];
    const line = points.map((point) => new Vector3(...point));
    if (line[0].distanceTo(from) + line[line.length - 1].distanceTo(to) > TOLERANCE)
      return `${pair} misses a terminal`;
    const radii = line.slice(2).map((point, i) => radiusThrough(line[i], line[i + 1], point));
    if (Math.min(...radii) < bendRadius - TOLERANCE) return `${pair} bends too tightly`;
    const gap = diameter / 2 + clearance - TOLERANCE;
    const samples = samplesOf(line);
    for (const point of samples) {
      if (laid.near(point).some((other) => other.point.distanceTo(point) < gap + other.radius)) {
        return `${pair} is too close to another cable`;
      }
      if (Math.min(point.distanceTo(from), point.distanceTo(to)) < LEAD_GAPS * gap) continue;
      if (
        walls.near(point).some((wall) => wall.closestPointToPoint(point, nearest).distanceTo(point) < gap)
      ) {
        return `${pair} is too close to a wall`;
      }
    }
    for (const point of samples) laid.add({ point, radius: diameter / 2 }, new Box3(point, point));
  }
  return undefined;
}
