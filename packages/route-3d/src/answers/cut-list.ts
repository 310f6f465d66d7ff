import type { Routing } from "@karakuri/core/records/routing";
import { csvLine } from "@karakuri/table";
import { roundLength } from "../problem/problem.ts";
import { centreLineOf } from "./centre-lines.ts";

const HEADINGS = ["name", "length", "bends", "path", "problem"];
const CUT_HEADING = "cut length";

/** What to add to each route's length for cutting it. */
export interface Slack {
  length?: number;
  percent?: number;
}

export function withSlack(routing: Routing, slack: Slack | undefined): Routing {
  if (!slack) return routing;
  const cut = (length = 0): number =>
    roundLength(length * (1 + (slack.percent ?? 0) / 100) + (slack.length ?? 0), routing.scale ?? 1);
  const routes = routing.routes.map(({ pair, name, length, ...rest }) => ({
    pair,
    name,
    length,
    cutLength: cut(length),
    ...rest,
  }));
  return { ...routing, routes };
}

/** A row for each cable, in the order given. One without a route has its reason and no length. */
export function* renderCutList(routing: Routing, isFirst: boolean): Generator<string> {
  const { routes, unrouted = [], scale = 1 } = routing;
  const entries = [...routes, ...unrouted].sort((a, b) => a.pair - b.pair);
  const own = routes.some(({ cutLength }) => cutLength !== undefined) ? [...HEADINGS, CUT_HEADING] : HEADINGS;
  const carried = Object.keys(entries[0]?.properties ?? {});
  const renamed = carried.map((heading) =>
    own.includes(heading.toLowerCase()) ? `${heading} (given)` : heading,
  );
  if (isFirst || carried.length > 0) yield csvLine([...own, ...renamed]);
  for (const entry of entries) {
    const name = entry.name ?? entry.pair;
    const properties = carried.map((heading) => entry.properties?.[heading]);
    if ("reason" in entry) {
      yield csvLine([...[name, "", "", "", entry.reason, ""].slice(0, own.length), ...properties]);
    } else {
      const path = centreLineOf(routing, entry).map(
        (point) => `(${point.map((at) => roundLength(at, scale)).join(" ")})`,
      );
      const cells = [name, entry.length, entry.bends, path.join(" "), "", entry.cutLength];
      yield csvLine([...cells.slice(0, own.length), ...properties]);
    }
  }
}
