import { InputError, quote } from "@karakuri/core";
import { findPlace, leadingCosts, listPlaces, nameOf, type Places } from "@karakuri/places";
import type { Weights } from "@karakuri/places/weights";
import { type Edge, requiredEdges, type Terms } from "./engine/task.ts";
import { NoTourError, type Problem } from "./problem.ts";

/** A place's name, or its id. */
export type PlaceName = string | number;

/** What a user asks of a tour. */
export interface TourOptions {
  /** The first stop. The default is the first place, or under `open` wherever is best. */
  start?: PlaceName;
  /** The last stop. Unless it is also the first, the path is open. */
  end?: PlaceName;
  /** Do not return to the start. An end that is not named is wherever is best. */
  open?: boolean;
  /** Pairs of places that must follow each other: in this order, if the costs are directed. */
  fixed?: readonly (readonly [PlaceName, PlaceName])[];
}

export function resolveTerms(problem: Problem, options: TourOptions): Terms {
  const { places } = problem;
  const start = options.start === undefined ? undefined : findPlace(places, options.start, "--start");
  const end = options.end === undefined ? undefined : findPlace(places, options.end, "--end");
  const returns = end !== undefined && end === start;
  if (returns && options.open && places.count > 1) {
    throw new InputError("--start and --end are the same place; leave out --open for a round trip");
  }
  const open = !returns && (options.open === true || end !== undefined);
  const directed = isDirected(leadingCosts(problem.costs).weights);
  const asked = (options.fixed ?? []).map(
    ([from, to]): Edge => [findPlace(places, from, "--fixed"), findPlace(places, to, "--fixed")],
  );
  const fixed = distinctEdges([...(problem.fixed ?? []), ...asked], directed);
  const beginsAtFirst = open && !options.open && end !== 0;
  const terms = {
    directed,
    open,
    start: start ?? (beginsAtFirst ? 0 : undefined),
    end: open ? end : undefined,
    fixed,
  };
  checkFixedEdges(places, terms);
  return terms;
}

function isDirected(weights: Weights): boolean {
  if (weights.metric !== "matrix") return false;
  const { matrix, size } = weights;
  for (let a = 0; a < size; a++) {
    for (let b = 0; b < a; b++) if (matrix[a * size + b] !== matrix[b * size + a]) return true;
  }
  return false;
}

function distinctEdges(edges: Edge[], directed: boolean): Edge[] {
  const key = ([a, b]: Edge): string => (directed || a < b ? `${a} ${b}` : `${b} ${a}`);
  return [...new Map(edges.map((edge) => [key(edge), edge])).values()];
}

/** Some tour has all the edges if they neither branch nor close a loop early. */
function checkFixedEdges(places: Places, terms: Terms): void {
  const { count } = places;
  const edges = requiredEdges(terms, count);
  const uses = new Map<number, number>();
  const farEnd = new Map<number, number>();
  for (const [index, [from, to]] of edges.entries()) {
    for (const place of [from, to]) {
      // Where costs are directed, a place's way out and its way in are counted apart.
      const key = terms.directed && place === to ? ~place : place;
      uses.set(key, (uses.get(key) ?? 0) + 1);
      if ((uses.get(key) ?? 0) > (terms.directed ? 1 : 2)) {
        throw new NoTourError(
          `no tour has all the fixed edges: too many meet at ${quote(nameOf(places, place))}`,
        );
      }
    }
    const [head, tail] = [farEnd.get(from) ?? from, farEnd.get(to) ?? to];
    if (head === to && index + 1 < count + (terms.open ? 1 : 0)) {
      const ends = [...new Set([from, to])].filter((place) => place < count);
      throw new NoTourError(
        `no tour has all the fixed edges: they close early at ${listPlaces(places, ends)}`,
      );
    }
    farEnd.set(head, tail).set(tail, head);
  }
}
