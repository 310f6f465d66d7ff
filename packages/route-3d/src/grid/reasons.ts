import type { Connection } from "../connect/connect.ts";
import type { Netlist } from "../connect/router.ts";
import { NOUNS, type Problem } from "../problem/problem.ts";
import { countRoutes, labelComponents } from "./lattice.ts";

/** For each pair of the netlist, why it has no route, or nothing if it has one. */
export function explainLeftovers(
  { kind, walls }: Problem,
  netlist: Netlist,
  { paths, shutIn, stopped }: Omit<Connection, "cost">,
): (string | undefined)[] {
  if (countRoutes(paths) === paths.length) return [];
  const { lattice, from, to, clearance } = netlist;
  const labels = walls && labelComponents(lattice);
  const hopeless = new Set(shutIn);
  const others = `other ${NOUNS[kind]}s`;
  const hint =
    kind === "cables" ? ` (--margin gives room ${walls ? "outside the model" : "round them"})` : "";
  const blocked =
    clearance > 0
      ? `no way between walls and terminals is wide enough for the clearance${hint}`
      : `${others}' terminals block every way`;
  const crowded = {
    optimal: `${others} take all the room`,
    converged: `no way was found past the ${others}${walls ? "" : hint}`,
    time: `no way was found past the ${others} in the time allowed`,
    interrupt: "the search was interrupted",
  }[stopped];
  return paths.map((path, pair) => {
    if (path) return undefined;
    if (labels && labels[from[pair]] !== labels[to[pair]]) return "walls part its terminals";
    return hopeless.has(pair) ? blocked : crowded;
  });
}
