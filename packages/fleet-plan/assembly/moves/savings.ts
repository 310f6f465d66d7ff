// Joins routes end to end, the greatest saving first (Clarke and Wright, 1964). It knows of one kind of vehicle,
// and of no limits but its capacity and its stops.
import { width } from "../problem/neighbours";
import { dimensions, kinds, stops } from "../problem/problem";
import { output } from "../problem/tape";

const NONE: i32 = -1;

/** Writes each route's length and stops. */
export function writeSavingsRoutes(): void {
  const count = stops.length;
  const kind = kinds.at(0);
  const links = new StaticArray<i32>(2 * count).fill(NONE);
  // Kept up for the stops at the ends of routes.
  const otherEnd = new StaticArray<i32>(count);
  const sizes = new StaticArray<i32>(count).fill(1);
  const loads = new StaticArray<f64>(count * dimensions);
  for (let i = 0; i < count; i++) {
    otherEnd[i] = i;
    for (let d = 0; d < dimensions; d++) loads[i * dimensions + d] = stops.at(i).amount[d];
  }

  const legs = legsBySaving();
  for (let i = 0; i < legs.length; i++) {
    const a = i32(legs[i]) / width;
    const b = stops.at(a).neighbours[i32(legs[i]) % width].index;
    const farA = otherEnd[a];
    const farB = otherEnd[b];
    const size = sizes[a] + sizes[b];
    let fits = farA !== NONE && farB !== NONE && farA !== b && size <= kind.maxStops;
    for (let d = 0; fits && d < dimensions; d++)
      fits = loads[a * dimensions + d] + loads[b * dimensions + d] <= kind.capacity[d];
    if (!fits) continue;
    for (let d = 0; d < dimensions; d++) {
      const load = loads[a * dimensions + d] + loads[b * dimensions + d];
      loads[farA * dimensions + d] = load;
      loads[farB * dimensions + d] = load;
    }
    sizes[farA] = size;
    sizes[farB] = size;
    links[2 * a + i32(links[2 * a] !== NONE)] = b;
    links[2 * b + i32(links[2 * b] !== NONE)] = a;
    otherEnd[a] = NONE;
    otherEnd[b] = NONE;
    otherEnd[farA] = farB;
    otherEnd[farB] = farA;
  }

  for (let first = 0; first < count; first++) {
    if (otherEnd[first] < first) continue;
    output.push(sizes[first]);
    for (let stop = first, from = NONE; stop !== NONE; ) {
      output.push(stop);
      const next = links[2 * stop] === from ? links[2 * stop + 1] : links[2 * stop];
      from = stop;
      stop = next;
    }
  }
}

/** Each leg to a neighbour, in the low half of a number whose high half falls as the saving rises. */
function legsBySaving(): StaticArray<u64> {
  const kind = kinds.at(0);
  const legs = new StaticArray<u64>(stops.length * width);
  for (let leg = 0; leg < legs.length; leg++) {
    const from = stops.at(leg / width);
    const to = from.neighbours[leg % width];
    const saving = kind.legCost(from, kind.end) + kind.legCost(kind.start, to) - from.gaps[leg % width];
    legs[leg] = (u64(~reinterpret<u32>(f32(max(0, saving)))) << 32) | u64(leg);
  }
  return legs.sort();
}
