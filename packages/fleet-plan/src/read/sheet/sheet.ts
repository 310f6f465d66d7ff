import { checkLimit, InputError, quote } from "@karakuri/core";
import { doubtAbout, type Fields, type Network, nameOf } from "@karakuri/places";
import { headingKey } from "@karakuri/table";
import { type Instance, MOST_STOPS, type StopLabel } from "../../instance.ts";
import { merged, type Stop, stopWith, type Vehicle, type Window } from "../../problem.ts";
import { type Column, Columns, faultAt, type Rows } from "./columns.ts";
import { Depots } from "./depots.ts";
import { FleetColumns } from "./fleet-table.ts";
import { Loads } from "./loads.ts";
import { capacitiesOf, type SheetOptions, timesOf } from "./options.ts";
import { type Order, OrderColumns, pairedRows } from "./orders.ts";
import { withoutPlanFigures } from "./plan-columns.ts";
import { Clock, DAY, mentionsTime } from "./times.ts";
import { unitIn } from "./units.ts";
import { FleetBuilder } from "./vehicles.ts";
import { isWindow } from "./windows.ts";

const LIMIT_WORD =
  /^(?:time|times|window|slot|earliest|latest|open|opens|close|closes|deadline|due|before|after|from|until|appointment|service|duration|minutes|mins|weight|kg|lbs?|volume|load|demand|quantity|qty|capacity|pickup|skills?|priority|vehicle|driver|max|limit)$|時間|時刻|重量/;
const DATE_WORD = /^(?:date|day|日付|配達日)$/;
const CALLED_OFF = /^(?:cancell?ed|on hold|キャンセル)$/i;
/** A window that cannot be met, for work that is longer than any of its own. */
const NEVER: Window = [-1, -1];

/** Reads a sheet of stops, whose places are known already, for the vehicles of the options and any fleet table. */
export function sheetInstance(given: Network, options: SheetOptions, fleetTable?: Rows): Instance {
  const warn = (message: string): void => options.onWarning?.(message);
  checkLimit(given.places.count - 1, MOST_STOPS, "stops");
  if (
    given.places.positions?.space === "plane" &&
    options.inputFormat !== "points" &&
    doubtAbout(given.places)
  )
    throw new InputError(
      "has x and y that look like degrees; head them lon and lat, or give --input-format points for metres",
    );
  const network = withoutPlanFigures(given);
  const { places } = network;
  const rows: Rows = {
    cells: Array.from({ length: places.count }, (_, row) => places.properties?.[row]),
    sheet: network.sheet,
  };
  const columns = new Columns(rows);
  const orderColumns = new OrderColumns(rows, columns);
  const fleetColumns = fleetTable && new FleetColumns(fleetTable);
  const clock = new Clock([
    ...orderColumns.windows.cells(),
    ...(fleetColumns?.shifts.cells() ?? []),
    options.shift ?? "",
  ]);
  const orders = orderColumns.read(clock);

  const loads = new Loads(columns);
  const { service = 0, ...times } = timesOf(options, clock);
  const fault = (message: string): InputError => new InputError(message);
  const defaults = { ...times, capacity: capacitiesOf(options, loads), maxStops: options.maxStops, fault };
  const table = fleetColumns?.read(loads, clock, defaults, warn);
  const skills = new Set(table?.flatMap((terms) => terms.skills ?? []).map(headingKey));
  const isSuspect = (column: Column): boolean => looksLikeLimit(column) || skills.has(column.key);
  const warnings = loads.addUnlimited();
  for (const line of [...columns.report("columns", isSuspect), ...warnings]) warn(line);

  const dimensions = loads.columns.length;
  const depots = new Depots(
    network,
    orders,
    loads.columns.some((column) => Number.parseFloat(column.text(0).replace(",", ".")) > 0),
  );
  const fleet = new FleetBuilder(orders, depots, defaults, dimensions, options);
  if (table) fleet.addTable(table);
  else fleet.addAlike();
  const { vehicles } = fleet;

  const stopRows = [...orders.keys()].filter((row) => !depots.rows.has(row));
  if (stopRows.length === 0) throw new InputError("has a depot but no stops");
  const amounts = orders.map((_, row) =>
    loads.columns.map((column) => (depots.rows.has(row) ? undefined : column.amount(row))),
  );
  const pairs = pairedRows(rows, orders, stopRows, warn);
  for (const [pickup, delivery] of pairs) {
    orders[pickup].kind = "pickup";
    amounts[pickup] = loads.columns.map((column, d) =>
      sharedAmount(amounts[pickup][d], amounts[delivery][d], column, delivery),
    );
    amounts[delivery] = amounts[pickup];
  }
  const paired = new Set(pairs.flat());
  const hours = workingHours(vehicles);
  const stops: Stop[] = [];
  const labels: StopLabel[] = [];
  for (const row of stopRows) {
    const order = orders[row];
    if (order.vehicle && !fleet.knows(order.vehicle))
      throw faultAt(
        rows,
        row,
        `the vehicle is ${quote(order.vehicle)}; expected a name from the fleet table`,
      );
    const kind = order.kind === "pickup" ? "pickup" : "delivery";
    const work = order.service ?? service;
    const windows = order.windows.map((window) => onShift(window, hours));
    const isFinish = options.window === "finish" && windows.length > 0;
    const terms = { service: [work], skills: fleet.skillsFor(order), priority: order.priority };
    const amount = { [kind]: amounts[row].map((value) => value ?? 0) };
    stops.push(
      stopWith(dimensions, {
        place: row,
        windows: isFinish ? startsWithin(windows, work) : windows,
        ...terms,
        ...amount,
      }),
    );
    labels.push({
      id: row + 1,
      name: nameOf(places, row),
      kind,
      shipment: paired.has(row) ? order.shipment : undefined,
      finishWindows: isFinish ? windows : undefined,
      properties: withPlainLoads(row, rows, loads),
    });
  }
  if (hours[0] === 0 && !times.shift && hasWindows(stopRows.map((row) => orders[row])))
    warn("there is no shift, so vehicles may leave from 0:00; give --shift");

  const stopOf = new Map(stopRows.map((row, stop) => [row, stop]));
  return {
    name: given.name,
    format: "sheet",
    places: depots.network.places,
    firstPlaceId: 1,
    problem: {
      dimensions,
      stops,
      pairs: pairs.map(([a, b]) => [stopOf.get(a) ?? 0, stopOf.get(b) ?? 0]),
      vehicles,
    },
    modes: fleet.modes.items.map((mode) => ({ ...mode, costs: depots.network.costs })),
    stops: labels,
    vehicles: fleet.labels,
    loads: loads.columns.map(labelOf),
    skills: fleet.skills.items,
    unit: table?.[0].rates ? "cost" : "s",
    clock: "day",
    isFleetUnlimited: !table && options.vehicles === undefined,
    firstRoutes: [],
  };
}

function looksLikeLimit(column: Column): boolean {
  const cells = column.filled();
  const hasWord = (pattern: RegExp): boolean => column.words.some((word) => pattern.test(word));
  const spansDays = hasWord(DATE_WORD) && new Set(cells).size > 1;
  const isLoad = (unitIn(column.heading)?.measure ?? "length") !== "length";
  const hasRule = cells.every(isWindow) || cells.some((cell) => mentionsTime(cell) || CALLED_OFF.test(cell));
  return hasWord(LIMIT_WORD) || spansDays || isLoad || hasRule;
}

/** A plan's CSV has decimal points, and would not read back if its loads had commas. */
function withPlainLoads(row: number, { cells }: Rows, { columns }: Loads): Fields | undefined {
  const marked = columns.filter(
    (column) => column.text(row).includes(",") || /\.\d{3}$/.test(column.text(row)),
  );
  const plain = marked.map((column) => {
    const unit = unitIn(column.heading) ? "" : (column.measuredIn?.name ?? "");
    return [column.heading, `${column.amount(row)} ${unit}`.trim()];
  });
  return plain.length > 0 ? { ...cells[row], ...Object.fromEntries(plain) } : cells[row];
}

/** A load's heading, with the unit of its cells if it has none of its own. */
function labelOf({ heading, measuredIn }: Column): string {
  return measuredIn && !unitIn(heading) ? `${heading} (${measuredIn.name})` : heading;
}

function hasWindows(orders: Order[]): boolean {
  return orders.some(({ windows }) => windows.length > 0);
}

/** A pair's load may stand on either row, or on both. */
function sharedAmount(
  pickup: number | undefined,
  delivery: number | undefined,
  column: Column,
  row: number,
): number | undefined {
  if (pickup && delivery && pickup !== delivery)
    throw column.error(row, `${pickup}, as at the shipment's pickup`);
  return pickup || delivery;
}

function workingHours(vehicles: Vehicle[]): Window {
  return vehicles.reduce<Window>(
    ([from, to], { shift }) => [Math.min(from, shift[0]), Math.max(to, shift[1])],
    [Infinity, 0],
  );
}

/** On a night shift, `1:00-2:00` is the next day's. */
function onShift([open, close]: Window, [from, to]: Window): Window {
  return close < from && open + DAY < to && to < Infinity ? [open + DAY, close + DAY] : [open, close];
}

/** When work may begin so as to be over within a window. */
function startsWithin(windows: Window[], work: number): Window[] {
  const starts = merged(windows)
    .map(([open, close]): Window => [open, close - work])
    .filter(([open, close]) => open <= close);
  return starts.length > 0 ? starts : [NEVER];
}
