import { alignColumns, plural } from "@karakuri/core";
import type { Route, Routing } from "@karakuri/core/records/routing";
import { showPoint } from "@karakuri/voxel";
import { NOUNS, showPair, showSize } from "../problem/problem.ts";
import { centreLineOf } from "./centre-lines.ts";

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
  const grid = routes[0]?.points ? "" : ` in ${showSize(size)}`;
  const figures = [
    `Length ${length}`,
    `${bends} ${plural(bends, "bend")}`,
    ...(cost === undefined ? [] : [`cost ${cost}`]),
  ];
  return [
    `${prefix}${score} of ${pairs} ${plural(pairs, NOUNS[kind])} connected${grid}${stopped ? ` (${ENDINGS[stopped]})` : ""}`,
    ...(score < pairs ? [`${pairs - score} left unconnected; no answer connects more than ${bound}`] : []),
    figures.join(", "),
    ...(kind === "cables" || score <= MAX_LISTED_ROUTES ? listRoutes(routing) : []),
    ...describeLeftovers(routing),
  ].join("\n");
}

function listRoutes(routing: Routing): string[] {
  if (routing.routes.length === 0) return [];
  const cutHeading = routing.routes[0].cutLength === undefined ? [] : ["cut"];
  const rowOf = (route: Route): string[] => {
    const { pair, name, length, cutLength, bends } = route;
    const line = centreLineOf(routing, route);
    const figures = [length, ...cutHeading.map(() => cutLength), bends].map(String);
    return [...figures, showPoint(line[0]), showPoint(line[line.length - 1]), name ?? String(pair)];
  };
  const headings = ["length", ...cutHeading, "bends", "from", "to", NOUNS[routing.kind]];
  return [
    "",
    ...alignColumns([headings, ...routing.routes.map(rowOf)], `${"r".repeat(2 + cutHeading.length)}l`),
  ];
}
