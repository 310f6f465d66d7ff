import { type Network, networkAt } from "../network.ts";
import { type Fields, nameOf } from "../places.ts";
import { AXES } from "../weights.ts";

/** A file that has all of these for each place is a tour, as `tsp-ga` writes it. */
const TOUR_FIELDS = ["order", "id", "leg", "total"];
const TOUR_FIGURES = /^(?:order|id|metres|ferry|(?:leg|total)(?: \((?:min|km)\))?)$/;

/** The places of a saved tour as they were in its input: without the way home, and with their own columns only. */
export function withoutItinerary(network: Network): Network {
  const { places, sheet } = network;
  const { positions, properties } = places;
  const isTour = properties?.every((fields = {}) =>
    TOUR_FIELDS.every((field) => Object.hasOwn(fields, field)),
  );
  if (!positions || !properties || !isTour) return network;
  const positionOf = (place: number): number[] => [
    ...positions.coordinates.subarray(AXES * place, AXES * (place + 1)),
  ];
  const seen = new Set<string>();
  const kept = [...properties.keys()].filter((place) => {
    const key = JSON.stringify([properties[place]?.id, nameOf(places, place), positionOf(place)]);
    return !seen.has(key) && seen.add(key);
  });
  const labels = {
    names: kept.map((place) => places.names?.[place] ?? ""),
    properties: kept.map((place) => inputFields(properties[place])),
  };
  return {
    ...networkAt(positions.space, Float64Array.from(kept.flatMap(positionOf)), labels),
    sheet: sheet && { ...sheet, lines: kept.map((place) => sheet.lines[place]) },
  };
}

function inputFields(fields: Fields = {}): Fields | undefined {
  const own = Object.entries(fields)
    .filter(([field]) => !TOUR_FIGURES.test(field))
    .map(([field, value]) => [field.replace(/^input_(?=(?:order|id|leg|total)$)/i, ""), value]);
  return own.length > 0 ? Object.fromEntries(own) : undefined;
}
