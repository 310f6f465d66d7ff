import { type Network, networkAt } from "../network.ts";
import { type Fields, nameOf } from "../places.ts";
import { AXES } from "../weights.ts";

/** A file that has all of these for each place is a tour, as `tsp-ga` writes it. */
const TOUR_FIELDS = ["order", "id", "leg", "total"];
/** What a tour along roads has besides: in CSV, and on a map. */
const CSV_FIELDS = ["leg (min)", "leg (km)", "total (min)", "total (km)", "ferry"];
const MAP_FIELDS = ["metres", "ferry"];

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
  const figures = figuresOf(properties[0]);
  const labels = {
    names: kept.map((place) => places.names?.[place] ?? ""),
    properties: kept.map((place) => inputFields(figures, properties[place])),
  };
  return {
    ...networkAt(positions.space, Float64Array.from(kept.flatMap(positionOf)), labels),
    sheet: sheet && { ...sheet, lines: kept.map((place) => sheet.lines[place]) },
  };
}

/** The fields that the tour added, going by its first stop, to which no leg leads. */
function figuresOf(first: Fields = {}): string[] {
  if (Object.hasOwn(first, CSV_FIELDS[0])) return [...TOUR_FIELDS, ...CSV_FIELDS];
  return String(first.metres) === "0" ? [...TOUR_FIELDS, ...MAP_FIELDS] : TOUR_FIELDS;
}

function inputFields(figures: string[], fields: Fields = {}): Fields | undefined {
  const restored = (field: string): string => {
    const plain = field.replace(/^input_/, "");
    return figures.includes(plain.toLowerCase()) ? plain : field;
  };
  const own = Object.entries(fields)
    .filter(([field]) => !figures.includes(field))
    .map(([field, value]) => [restored(field), value]);
  return own.length > 0 ? Object.fromEntries(own) : undefined;
}
