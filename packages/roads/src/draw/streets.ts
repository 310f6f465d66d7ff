import { type Box, lonScale, type Point, type Points, pointAt, UNITS_PER_DEGREE } from "../geometry.ts";
import type { Graph } from "../graph/graph.ts";
import { STREET_CLASSES, type StreetClass } from "../options.ts";

/** Detail finer than the view's longer side over this is dropped. */
const RESOLUTION = 2000;
/** The classes that would take a view past this many points are left out, from the least important up. */
const MAX_POINTS = 100_000;

export type Streets = Record<StreetClass, Point[][]>;

/** The stretches of the line from `first` to `last` that may touch the box, each as its first and last point. */
function stretchesIn({ lat, lon }: Points, first: number, last: number, box: Box): [number, number][] {
  const stretches: [number, number][] = [];
  for (let i = first; i < last; i++) {
    if (Math.max(lat[i], lat[i + 1]) < box.south * UNITS_PER_DEGREE) continue;
    if (Math.min(lat[i], lat[i + 1]) > box.north * UNITS_PER_DEGREE) continue;
    if (Math.max(lon[i], lon[i + 1]) < box.west * UNITS_PER_DEGREE) continue;
    if (Math.min(lon[i], lon[i + 1]) > box.east * UNITS_PER_DEGREE) continue;
    const latest = stretches.at(-1);
    if (latest?.[1] === i) latest[1]++;
    else stretches.push([i, i + 1]);
  }
  return stretches;
}

/** The points to keep so that the line moves by less than `tolerance` units of latitude (Douglas and Peucker). */
function simplify({ lat, lon }: Points, first: number, last: number, tolerance: number): number[] {
  const scale = lonScale(lat[first] / UNITS_PER_DEGREE);
  const kept = [first];
  for (const ends = [last]; ends.length > 0; ) {
    const [start, end] = [kept[kept.length - 1], ends[ends.length - 1]];
    const [dx, dy] = [(lon[end] - lon[start]) * scale, lat[end] - lat[start]];
    let [farthest, most] = [-1, tolerance ** 2];
    for (let i = start + 1; i < end; i++) {
      const x = (lon[i] - lon[start]) * scale;
      const y = lat[i] - lat[start];
      const t = Math.max(0, Math.min(1, (x * dx + y * dy) / (dx * dx + dy * dy) || 0));
      const squared = (x - t * dx) ** 2 + (y - t * dy) ** 2;
      if (squared > most) [farthest, most] = [i, squared];
    }
    if (farthest >= 0) ends.push(farthest);
    else kept.push(ends.pop() as number);
  }
  return kept;
}

export function streetsIn({ points, wayStart, wayClass }: Graph, box: Box): Streets {
  const width = (box.east - box.west) * lonScale((box.south + box.north) / 2);
  const tolerance = (Math.max(width, box.north - box.south) * UNITS_PER_DEGREE) / RESOLUTION;
  let room = MAX_POINTS;

  function linesOf(streetClass: number): Point[][] {
    const lines: Point[][] = [];
    for (let way = 0; way < wayClass.length && room >= 0; way++) {
      if (wayClass[way] !== streetClass) continue;
      for (const [first, last] of stretchesIn(points, wayStart[way], wayStart[way + 1] - 1, box)) {
        const line = simplify(points, first, last, tolerance).map((point) => pointAt(points, point));
        lines.push(line);
        room -= line.length;
      }
    }
    return room >= 0 ? lines : [];
  }
  return Object.fromEntries(STREET_CLASSES.map((name, index) => [name, linesOf(index)])) as Streets;
}
