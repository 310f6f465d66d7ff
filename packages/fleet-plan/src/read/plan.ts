/** Reads the plan that `--evaluate` is given: a record, VROOM's reply, a `.sol` file or a table. */
import { InputError, plainText, quote } from "@karakuri/core";
import { check, looksLikeJson, NAME, nameOf, parseJson } from "@karakuri/places";
import { headingKey, parseTable, type Row, type Table } from "@karakuri/table";
import * as v from "valibot";
import { type Instance, taskType } from "../instance.ts";
import { type Route, reloadAt } from "../problem.ts";
import { Columns, loosely } from "./sheet/columns.ts";
import { rowsOfTable } from "./sheet/fleet-table.ts";
import { KIND_HEADING, kindOf, VEHICLE_HEADING } from "./sheet/orders.ts";

const SOL_ROUTE = /^\s*Route\s*#?\s*(\d+)\s*:(.*)$/im;

/** A step as a plan names it. */
interface Entry {
  vehicle: { name?: string; id?: number };
  /** VROOM's word for the stop, or `reload`. A `node` of a `.sol` file may be either. */
  type?: string;
  name?: string;
  id?: number;
  line?: number;
}

/** A plan, not yet matched with an instance. */
export interface WrittenPlan {
  entries: Entry[];
}

const planSchema = v.object({
  routes: v.array(
    v.object({
      vehicle: v.union([v.string(), v.number()]),
      id: v.optional(v.number()),
      steps: v.array(
        v.object({
          kind: v.optional(v.string()),
          type: v.optional(v.string()),
          id: v.optional(v.number()),
          name: v.optional(v.string()),
          shipment: v.optional(v.string()),
        }),
      ),
    }),
  ),
});

export function isPlanHeader({ cells }: Row): boolean {
  return cells.filter(Boolean).length > 1 && cells.some((cell) => VEHICLE_HEADING.test(headingKey(cell)));
}

/** @param plan The text of a plan, or a `fleet` record. */
export function readPlan(plan: string | object): WrittenPlan {
  if (typeof plan !== "string") return planOfJson(plan);
  const text = plainText(plan);
  if (looksLikeJson(text)) return planOfJson(parseJson(text));
  return SOL_ROUTE.test(text) ? planOfSol(text) : planOfTable(parseTable(text));
}

export function isTabular(start: string): boolean {
  return !looksLikeJson(start) && !SOL_ROUTE.test(start);
}

function planOfJson(value: unknown): WrittenPlan {
  const entries = check(planSchema, value, "plan").routes.flatMap(({ vehicle, id, steps }) =>
    steps
      .filter((step) => !["start", "end", "break"].includes(step.kind ?? step.type ?? ""))
      .map(({ kind, type, shipment, ...step }) => ({
        ...step,
        vehicle: typeof vehicle === "number" ? { id: vehicle } : { name: vehicle, id },
        type: kind === "reload" ? kind : kind ? taskType({ kind, shipment }) : type,
      })),
  );
  return { entries };
}

function planOfSol(text: string): WrittenPlan {
  const entries = text.split("\n").flatMap((content, i) => {
    const [, number, nodes = ""] = SOL_ROUTE.exec(content) ?? [];
    return (nodes.match(/\S+/g) ?? []).map((word) => {
      if (!/^\d+$/.test(word))
        throw new InputError(`found ${quote(word)}; expected a node's number`, { line: i + 1 });
      return { vehicle: { id: Number(number) }, type: "node", id: Number(word), line: i + 1 };
    });
  });
  return { entries };
}

/** The rows give the order, so that a stop is moved by moving its row. A row with no vehicle is left out. */
export function planOfTable(table: Table): WrittenPlan {
  const rows = rowsOfTable(table, isPlanHeader, "the headings vehicle, and name or id");
  const columns = new Columns(rows);
  const vehicle = columns.take("", VEHICLE_HEADING);
  const kind = columns.take("", KIND_HEADING);
  const shipment = columns.take("", /^shipment$/);
  const name =
    columns.take("", new RegExp(`^(?:${NAME.join("|")})$`)) ??
    columns.take("", /^(?:(?:customer|client|location|stop)name|customer|client|location|配送先)$/) ??
    columns.take("", /^(?:stop|orderid)$/);
  const id = columns.take("", /^id$/);
  if (!name && !id) throw new InputError("has no column that says which stop a row is; expected name or id");
  const entries = rows.cells.flatMap((_, row): Entry[] => {
    const role = kindOf(kind?.text(row) ?? "");
    if (!vehicle?.text(row) || (role && !["delivery", "pickup", "reload"].includes(role))) return [];
    return [
      {
        vehicle: { name: vehicle.text(row) },
        type: role === "reload" ? role : shipment?.text(row) ? role : undefined,
        name: name?.text(row) || undefined,
        id: id?.text(row) ? Number(id.text(row)) : undefined,
        line: rows.sheet?.lines[row],
      },
    ];
  });
  return { entries };
}

/** A plan's routes in an instance's numbers, and the instance with the names that the plan gives its vehicles. */
export function matchPlan(
  instance: Instance,
  { entries }: WrittenPlan,
): { instance: Instance; routes: Route[] } {
  const vehicles = [...instance.vehicles];
  const vehicleOf = vehicleFinder(vehicles, entries);
  const visitOf = visitFinder(instance);
  const routes = new Map<number, Route>();
  const stopNames = new Set(instance.stops.map(({ name }) => loosely(name)));
  const isDepot = ({ name = "" }: Entry, vehicle: number): boolean => {
    const { start, end } = instance.problem.vehicles[vehicle];
    const isNamed = (place: number): boolean =>
      place >= 0 && loosely(nameOf(instance.places, place)) === loosely(name);
    return !stopNames.has(loosely(name)) && [start, end].some(isNamed);
  };
  const lastEntries = new Map(entries.map((entry) => [vehicleOf(entry), entry]));
  for (const entry of entries) {
    const vehicle = vehicleOf(entry);
    // A plan that is typed by hand may list the depot: at either end, or on the way, to reload.
    const isAtDepot = entry.type === undefined && isDepot(entry, vehicle);
    if (isAtDepot && (!routes.has(vehicle) || lastEntries.get(vehicle) === entry)) continue;
    const route = routes.get(vehicle) ?? { vehicle, visits: [] };
    routes.set(vehicle, route);
    route.visits.push(visitOf(isAtDepot ? { ...entry, type: "reload" } : entry, vehicle));
    if (route.visits.length > 2 * instance.stops.length)
      throw new InputError(`${vehicles[vehicle].name} has more steps than there are stops to serve`, {
        line: entry.line,
      });
  }
  return { instance: { ...instance, vehicles }, routes: [...routes.values()] };
}

/** A name that the fleet does not have goes to a vehicle that has none of its own. */
function vehicleFinder(vehicles: Instance["vehicles"], entries: Entry[]): (entry: Entry) => number {
  const byId = new Map(vehicles.map(({ id }, i) => [id, i]));
  const byName = new Map(vehicles.map(({ name }, i) => [loosely(name), i]));
  const named = new Set(entries.map(({ vehicle }) => loosely(vehicle.name ?? "")));
  return ({ vehicle: { name, id }, line }) => {
    const numbered = byId.get(id ?? Number(name));
    if (numbered !== undefined && (name === undefined || vehicles[numbered].name === name)) return numbered;
    const known = byName.get(loosely(name ?? ""));
    if (known !== undefined) return known;
    const spare = vehicles.findIndex((label) => label.isUnnamed && !named.has(loosely(label.name)));
    if (name !== undefined && spare >= 0) {
      vehicles[spare] = { id: vehicles[spare].id, name };
      byName.set(loosely(name), spare);
      return spare;
    }
    if (numbered !== undefined && id === undefined && !vehicles[numbered].isUnnamed) return numbered;
    throw new InputError(
      `the vehicle is ${quote(String(name ?? id))}; expected one of the fleet's ${vehicles.length}`,
      { line },
    );
  };
}

/** A stop is known by its name, or else by its id, which also tells namesakes apart. */
function visitFinder({
  stops,
  problem,
  places,
  firstPlaceId,
}: Instance): (entry: Entry, vehicle: number) => number {
  const index = (keyOf: (stop: number) => unknown): Map<unknown, number[]> => {
    const groups = new Map<unknown, number[]>();
    for (const stop of stops.keys()) groups.get(keyOf(stop))?.push(stop) ?? groups.set(keyOf(stop), [stop]);
    return groups;
  };
  const byName = index((stop) => loosely(stops[stop].name));
  const byId = index((stop) => stops[stop].id);
  const byPlace = index((stop) => problem.stops[stop].place);
  return ({ type, name, id = Number.NaN, line }, vehicle) => {
    const { reloadPlaces, start } = problem.vehicles[vehicle];
    if (type === "reload")
      return reloadAt(
        reloadPlaces.find((place) => place === id - firstPlaceId) ?? reloadPlaces[0] ?? Math.max(0, start),
      );
    if (type === "node" && id < places.count) return byPlace.get(id)?.[0] ?? reloadAt(id);
    let found =
      type === "node" ? [] : ((name === undefined ? byId.get(id) : byName.get(loosely(name))) ?? []);
    for (const fits of [
      (stop: number): boolean => stops[stop].id === id,
      (stop: number): boolean => taskType(stops[stop]) === (type ?? "job"),
    ])
      if (found.length > 1 && found.some(fits)) found = found.filter(fits);
    if (found.length === 1) return found[0];
    const fault =
      found.length === 0 ? "is no stop of the input" : `names ${found.length} stops; give its id too`;
    throw new InputError(`${name === undefined ? `stop ${id}` : quote(name)} ${fault}`, { line });
  };
}
