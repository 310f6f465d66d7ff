import { listPlaces, type Places } from "@karakuri/places";
import type { Weights } from "@karakuri/places/weights";
import { NoTourError } from "./problem.ts";

/** Refuses at once if some places are cut off. A round trip needs a way both to each place and back. */
export function checkReachable(places: Places, weights: Weights, open: boolean): void {
  if (weights.metric !== "matrix" || !weights.matrix.includes(Infinity)) return;
  const { matrix, size } = weights;
  const outward = (from: number, to: number): boolean => matrix[from * size + to] < Infinity;
  const homeward = (from: number, to: number): boolean => outward(to, from);
  const eitherWay = (from: number, to: number): boolean => outward(from, to) || outward(to, from);
  for (const leads of open ? [eitherWay] : [outward, homeward]) {
    const [reached, rest] = spread(size, leads);
    if (rest.length === 0) continue;
    const fewer = rest.length <= reached.length ? rest : reached;
    const names = listPlaces(places, fewer);
    const isWayIn = open || (leads === outward) === (fewer === rest);
    throw new NoTourError(
      isWayIn
        ? `unreachable: no route leads to ${names} from the other places`
        : `no route leads from ${names} to the other places`,
    );
  }
}

/** The places that the first one leads to, and the rest. */
function spread(size: number, leads: (from: number, to: number) => boolean): [number[], number[]] {
  const reached = [0];
  let rest = Array.from({ length: size - 1 }, (_, i) => i + 1);
  for (const from of reached) {
    reached.push(...rest.filter((to) => leads(from, to)));
    rest = rest.filter((to) => !leads(from, to));
  }
  return [reached, rest];
}
