import { InputError, quote } from "@karakuri/core";
import { AXES } from "./weights.ts";

export type Space = "earth" | "plane" | "solid";

export type Fields = Record<string, unknown>;

/** A place is known by its index, which is its id less one. */
export interface Places {
  count: number;
  /** Three numbers to a place. A bare matrix has none. */
  positions?: { space: Space; coordinates: Float64Array };
  /** A place with none, or an empty one, goes by its id. */
  names?: string[];
  /** The input's other columns, which are carried to the output. */
  properties?: (Fields | undefined)[];
}

/** A place as records have it. */
export interface Place {
  id: number;
  name: string;
  lat?: number;
  lon?: number;
  x?: number;
  y?: number;
  z?: number;
}

export function placeAt(places: Places, place: number): Place {
  const { positions } = places;
  const id = place + 1;
  const name = nameOf(places, place);
  if (!positions) return { id, name };
  const first = positions.coordinates[AXES * place];
  const second = positions.coordinates[AXES * place + 1];
  if (positions.space === "earth") return { id, name, lat: first, lon: second };
  const z = positions.space === "solid" ? positions.coordinates[AXES * place + 2] : undefined;
  return { id, name, x: first, y: second, z };
}

/** The places of both lists, which lie in the same space, with those of the first before the others. */
export function joinPlaces(first: Places, second: Places): Places {
  const join = <Item>(itemOf: (places: Places, place: number) => Item): Item[] =>
    [first, second].flatMap((places) => Array.from({ length: places.count }, (_, i) => itemOf(places, i)));
  return {
    count: first.count + second.count,
    positions: first.positions &&
      second.positions && {
        space: first.positions.space,
        coordinates: Float64Array.from([...first.positions.coordinates, ...second.positions.coordinates]),
      },
    names: join(({ names }, place) => names?.[place] ?? ""),
    properties: join(({ properties }, place) => properties?.[place]),
  };
}

/** The coordinates of places on Earth, for a `use` that needs them. */
export function degreesOf({ positions }: Places, use: string): Float64Array {
  if (positions?.space === "earth") return positions.coordinates;
  throw new InputError(`has no latitudes and longitudes, which ${use} needs`);
}

export function nameOf({ names }: Places, place: number): string {
  return names?.[place] || String(place + 1);
}

export function allNames(places: Places): string[] {
  return Array.from({ length: places.count }, (_, place) => nameOf(places, place));
}

const LISTED_PLACES = 5;

/** A few places for a message. */
export function listPlaces(places: Places, indices: number[]): string {
  const shown = indices.slice(0, LISTED_PLACES).map((place) => quote(nameOf(places, place)));
  return (
    shown.join(", ") + (indices.length > shown.length ? ` and ${indices.length - shown.length} more` : "")
  );
}

/** The places that a user may mean by a name or an id. An exact name comes before a loose one, and both before an id. */
function placesCalled(places: Places, text: string): number[] {
  const loosely = (name: string): string => name.normalize("NFKC").trim().toLowerCase();
  const names = places.names ?? [];
  const exact = [...names.keys()].filter((place) => names[place] === text);
  if (exact.length > 0) return exact;
  const wanted = loosely(text);
  const loose = [...names.keys()].filter((place) => loosely(names[place]) === wanted);
  if (loose.length > 0) return loose;
  const id = /^\d+$/.test(wanted) ? Number(wanted) : 0;
  return id >= 1 && id <= places.count ? [id - 1] : [];
}

/** @param option The option that named the place, for messages. */
export function findPlace(places: Places, given: string | number, option: string): number {
  const { count } = places;
  if (typeof given === "number" && Number.isInteger(given) && given >= 1 && given <= count) return given - 1;
  const text = String(given);
  const called = placesCalled(places, text);
  if (called.length === 1) return called[0];
  const ids = called.slice(0, LISTED_PLACES).map((place) => place + 1);
  throw new InputError(
    called.length === 0
      ? `${option} is ${quote(text)}; expected the name of a place, or an id from 1 to ${count}`
      : `${option} ${quote(text)} names ${called.length} places; give an id instead: ${ids.join(", ")}`,
  );
}
