import { InputError, quote } from "@karakuri/core";
import {
  findPlace,
  fromPlaces,
  fromPoints,
  joinPlaces,
  type Network,
  nameOf,
  networkAt,
  parsePair,
  placeAt,
} from "@karakuri/places";
import { loosely } from "./columns.ts";
import { kindOf, type Order } from "./orders.ts";

/** The places at which vehicles start and end: rows of the sheet, and positions that are added to it. */
export class Depots {
  network: Network;
  /** The rows that are no stops. */
  readonly rows = new Set<number>();
  private readonly added = new Map<string, number>();
  /** A plan that is read back has a depot on many rows. The first stands for all. */
  private readonly firstAt = new Map<string, number>();

  constructor(
    network: Network,
    private readonly orders: Order[],
    /** Such a row is an order, which would be lost if it were taken for the depot. */
    private readonly isFirstRowLoaded: boolean,
  ) {
    this.network = network;
    for (const [row, { kind }] of orders.entries()) {
      if (kind === undefined || kind === "delivery" || kind === "pickup") continue;
      this.rows.add(row);
      if (kind !== "break" && !this.firstAt.has(this.keyOf(row))) this.firstAt.set(this.keyOf(row), row);
    }
  }

  /** The rows that are marked as depots; or else the one that is called so; or else the first. */
  defaults(warn: (message: string) => void): number[] {
    const { orders, network } = this;
    const marked = [...this.firstAt.values()].filter(
      (row) => orders[row].kind === "depot" || orders[row].kind === "start",
    );
    if (marked.length > 0) return marked;
    const called = orders.findIndex((_, row) => kindOf(nameOf(network.places, row)) === "depot");
    const first = quote(nameOf(network.places, 0));
    if (called < 0 && this.isFirstRowLoaded)
      throw new InputError(
        `has no depot, and its first row, ${first}, has a load; give --depot NAME or --depot LAT,LON`,
      );
    if (called < 0) warn(`the depot is the first row, ${first}; --depot names another`);
    this.rows.add(Math.max(0, called));
    return [Math.max(0, called)];
  }

  /** Where a vehicle starts or ends in a plan that is read back. */
  ofPlan(vehicle: string, kind: "start" | "end"): number | undefined {
    const row = this.orders.findIndex(
      (order) => order.kind === kind && loosely(order.vehicle) === loosely(vehicle),
    );
    return row < 0 ? undefined : this.firstAt.get(this.keyOf(row));
  }

  /** @param subject What named the place, for messages. */
  find(given: string | number, subject: string): number {
    const text = String(given);
    const { places } = this.network;
    const known = [...this.firstAt.values()].filter((row) => loosely(nameOf(places, row)) === loosely(text));
    const pair = places.names?.includes(text) ? undefined : parsePair(text);
    const place = pair
      ? this.add(pair, subject)
      : known.length === 1
        ? known[0]
        : findPlace(places, given, subject);
    this.rows.add(place);
    return place;
  }

  private add([first, second]: [number, number], subject: string): number {
    const { places, costs } = this.network;
    const key = `${first},${second}`;
    const known = this.added.get(key);
    if (known !== undefined) return known;
    const name = this.added.size === 0 ? "Depot" : `Depot ${this.added.size + 1}`;
    const space = places.positions?.space;
    if (!space || Object.values(costs).some((weights) => weights?.metric === "matrix"))
      throw new InputError(`${subject} is a position; expected one of the matrix's places`);
    if (space === "earth" && !(Math.abs(first) <= 90 && Math.abs(second) <= 180))
      throw new InputError(`${subject} is ${key}; expected a latitude, then a longitude`);
    const depot =
      space === "earth"
        ? fromPlaces([{ name, lat: first, lon: second }])
        : fromPoints([{ name, x: first, y: second }]);
    const all = joinPlaces(places, depot.places);
    this.network = networkAt(space, all.positions?.coordinates ?? new Float64Array(), {
      names: all.names,
      properties: all.properties,
    });
    this.added.set(key, places.count);
    return places.count;
  }

  private keyOf(row: number): string {
    return JSON.stringify({ ...placeAt(this.network.places, row), id: 0 });
  }
}
