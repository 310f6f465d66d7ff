import { InputError, quote } from "@karakuri/core";
import type { Network } from "../../network.ts";
import type { Fields } from "../../places.ts";
import { PlaceCollector } from "../collector.ts";
import { headsIds, nameColumn } from "../columns/names.ts";
import { positionReader } from "../columns/positions.ts";
import { type Field, SAMPLE_ITEMS, type Source } from "../columns/source.ts";
import type { ReadOptions } from "../options.ts";

/** As deep as `geometry.location.lat`. */
const DEEPEST_FIELD = 3;
const MOST_HEADINGS = 1000;

/** Objects as a table. A field inside another has a heading such as `location.name`. */
interface ObjectSource extends Source<Fields> {
  paths: string[][];
}

export const isFields = (value: unknown): value is Fields => value instanceof Object && !Array.isArray(value);

function pathsOf(items: Fields[]): string[][] {
  const paths = new Map<string, string[]>();
  function visit(fields: Fields, above: string[]): void {
    for (const [key, value] of Object.entries(fields)) {
      if (paths.size === MOST_HEADINGS) return;
      const path = [...above, key];
      if (!(value instanceof Object)) paths.set(path.join("."), path);
      else if (isFields(value) && path.length < DEEPEST_FIELD) visit(value, path);
    }
  }
  for (const item of items) visit(item, []);
  return [...paths.values()];
}

function valueAt(item: Fields, path: string[]): unknown {
  return path.reduce<unknown>((value, key) => (isFields(value) ? value[key] : undefined), item);
}

export function sourceOfObjects(items: Fields[]): ObjectSource {
  const sample = items.slice(0, SAMPLE_ITEMS);
  const paths = pathsOf(sample);
  const headings = paths.map((path) => path.join("."));
  const fault = (message: string, item?: Fields): InputError =>
    new InputError(item ? `item ${items.indexOf(item) + 1}: ${message}` : message);

  function field(column: number): Field<Fields> {
    const text = (item: Fields): string => {
      const value = valueAt(item, paths[column]);
      return typeof value === "string" || typeof value === "number" ? String(value) : "";
    };
    const error = (item: Fields, expected: string): InputError => {
      const value = valueAt(item, paths[column]);
      const found =
        value === undefined
          ? "missing"
          : typeof value === "string"
            ? quote(value)
            : JSON.stringify(value).slice(0, 40);
      return fault(`${headings[column]} is ${found}; expected ${expected}`, item);
    };
    // Some services give numbers as strings.
    const number = (item: Fields): number => {
      const value = Number(text(item).trim() || Number.NaN);
      if (Number.isFinite(value)) return value;
      throw error(item, "a number");
    };
    return { text, number, error };
  }
  return { headings, paths, sample, field, fault };
}

/**
 * Gives the function that parts an object's fields into its name and those to carry.
 *
 * @param taken The columns of the position.
 */
export function labeller(
  source: ObjectSource,
  taken: number[],
  asked: string | undefined,
): (item: Fields) => { name: string; properties?: Fields } {
  const { headings, paths } = source;
  const chosen = nameColumn(source, taken, asked) ?? -1;
  const names = [chosen, headings.indexOf("id")]
    .filter((column) => column >= 0)
    .map((column) => source.field(column, ""));
  const used = chosen < 0 || headsIds(headings[chosen]) ? taken : [...taken, chosen];
  const usedKeys = used.filter((column) => paths[column].length === 1).map((column) => headings[column]);
  return (item) => {
    const carried = Object.entries(item).filter(([key]) => !usedKeys.includes(key));
    return {
      name: names.map((field) => field.text(item)).find(Boolean) ?? "",
      properties: carried.length > 0 ? Object.fromEntries(carried) : undefined,
    };
  };
}

/** Reads a list of objects such as `{ "name": "Mill", "lat": 35.5, "lng": 135.25 }`. */
export function readObjects(items: Fields[], options: ReadOptions): Network {
  const source = sourceOfObjects(items);
  const positions = positionReader(source, options);
  if (!positions) {
    throw new InputError(
      `item 1 has the fields ${quote(Object.keys(items[0]).join(", "))}; each place needs lat and lon, or x and y`,
    );
  }
  const labelsOf = labeller(source, positions.columns, options.nameColumn);
  const places = new PlaceCollector();
  for (const item of items) {
    const position = positions.read(item);
    const { name, properties } = labelsOf(item);
    if (position) places.add(position, name, properties);
    else places.drawnLines++;
  }
  return places.finish(positions.space, options.onWarning);
}
