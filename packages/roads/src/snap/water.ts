import { type Position, UNITS_PER_DEGREE } from "../geometry.ts";
import type { Graph } from "../graph/graph.ts";
import { STREET_CLASSES } from "../options.ts";

const WATER = STREET_CLASSES.indexOf("water");

/** Whether a coast, a river or a canal crosses the straight line between two positions. */
export function isWaterBetween({ points, wayStart, wayClass }: Graph, a: Position, b: Position): boolean {
  const { lat, lon } = points;
  const [ax, ay, bx, by] = [a.lon, a.lat, b.lon, b.lat].map((degrees) => degrees * UNITS_PER_DEGREE);
  for (let way = wayClass.indexOf(WATER); way >= 0; way = wayClass.indexOf(WATER, way + 1)) {
    for (let i = wayStart[way], j = i + 1; j < wayStart[way + 1]; i++, j++) {
      if (isLeft(ax, ay, bx, by, lon[i], lat[i]) === isLeft(ax, ay, bx, by, lon[j], lat[j])) continue;
      if (isLeft(lon[i], lat[i], lon[j], lat[j], ax, ay) !== isLeft(lon[i], lat[i], lon[j], lat[j], bx, by))
        return true;
    }
  }
  return false;
}

/** Whether (x, y) is to the left of the line from a to b. */
function isLeft(ax: number, ay: number, bx: number, by: number, x: number, y: number): boolean {
  return (bx - ax) * (y - ay) > (by - ay) * (x - ax);
}
