import { alignColumns, plural } from "@karakuri/core";
import type { Route, Routing } from "@karakuri/core/records/routing";
import { csvLine } from "@karakuri/table";
import { type Point, showPoint } from "@karakuri/voxel";
import { cornersOf, placementOf } from "../grid/record.ts";
import { NOUNS, showPair, showSize, userPoint } from "../problem/problem.ts";

/** The text form lists routes one by one up to this many, and always lists cables. */
const MAX_LISTED_ROUTES = 30;
/** Messages name this many pairs that are left over. The record has them all. */
const MAX_NAMED_LEFTOVERS = 100;

const ENDINGS = {
  optimal: "optimal",
  converged: "converged",
  time: "stopped at the limit",
  interrupt: "interrupted",
};

function pointsOf(routing: Routing, cells: Point[]): Point[] {
  const frame = { kind: routing.kind, placement: placementOf(routing) };
  return cells.map((cell) => userPoint(frame, cell));
}

/** `12 of 40 pairs are left unconnected`. */
export function describeShortfall({ kind, pairs, score }: Routing): string {
  const left = pairs - score;
  return `${left} of ${pairs} ${plural(pairs, NOUNS[kind])} ${left === 1 ? "is" : "are"} left unconnected`;
}

/** A line for each pair that was required and has no route. */
export function describeLeftovers({ kind, unrouted = [] }: Routing): string[] {
  if (kind === "maze") return unrouted.map(() => "no route from s to g");
  const lines = unrouted
    .slice(0, MAX_NAMED_LEFTOVERS)
    .map(({ pair, name, reason }) => `${showPair(kind, pair, name)} has no route: ${reason}`);
  const more = unrouted.length - lines.length;
  return more > 0 ? [...lines, `and ${more} more, which the JSON and CSV forms list`] : lines;
}

/** The text form, for people. */
export function describeRouting(routing: Routing): string {
  const { kind, size, pairs, score, bound, length, bends, cost, stopped, valid, fault, routes } = routing;
  if (fault !== undefined) return `Invalid: ${fault}`;
  const prefix = valid ? "Valid: " : "";
  if (kind === "maze") {
    if (score === 0) return "no route";
    return `${prefix}${length} ${plural(length, "step")}\n${routes[0].cells.map(showPoint).join(" ")}`;
  }
  const figures = [
    `Length ${length}`,
    `${bends} ${plural(bends, "bend")}`,
    ...(cost === undefined ? [] : [`cost ${cost}`]),
  ];
  return [
    `${prefix}${score} of ${pairs} ${plural(pairs, NOUNS[kind])} connected in ${showSize(size)}${stopped ? ` (${ENDINGS[stopped]})` : ""}`,
    ...(score < pairs ? [`${pairs - score} left unconnected; no answer connects more than ${bound}`] : []),
    figures.join(", "),
    ...(kind === "cables" || score <= MAX_LISTED_ROUTES ? listRoutes(routing) : []),
    ...describeLeftovers(routing),
  ].join("\n");
}

function listRoutes(routing: Routing): string[] {
  if (routing.routes.length === 0) return [];
  const rowOf = ({ pair, name, length, bends, cells }: Route): string[] => {
    const ends = pointsOf(routing, [cells[0], cells[cells.length - 1]]).map(showPoint);
    return [String(length), String(bends), ...ends, name ?? String(pair)];
  };
  // Names come last, where their width on the screen does not matter.
  const rows = [["length", "bends", "from", "to", NOUNS[routing.kind]], ...routing.routes.map(rowOf)];
  return ["", ...alignColumns(rows, "rrl")];
}

/** A row for each cable, in the order given. One without a route has its reason and no length. */
export function* renderCutList(routing: Routing, withHeader: boolean): Generator<string> {
  if (withHeader) yield csvLine(["name", "length", "bends", "path", "problem"]);
  const entries = [...routing.routes, ...(routing.unrouted ?? [])].sort((a, b) => a.pair - b.pair);
  for (const entry of entries) {
    const name = entry.name ?? entry.pair;
    if ("reason" in entry) {
      yield csvLine([name, "", "", "", entry.reason]);
    } else {
      const corners = pointsOf(routing, cornersOf(entry.cells)).map((point) => `(${point.join(" ")})`);
      yield csvLine([name, entry.length, entry.bends, corners.join(" "), ""]);
    }
  }
}
