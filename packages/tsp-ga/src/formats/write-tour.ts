import type { Stop } from "@karakuri/core/records/tour";
import { carriedFields, oneLine, propertyOf } from "@karakuri/places";
import { type Cell, csvLine } from "@karakuri/table";
import { itinerary, type LazyTour, tidy } from "../itinerary.ts";
import { type Figure, TRAVEL_FIGURES } from "./text.ts";

const POSITION_FIELDS = ["lat", "lon", "x", "y", "z"] as const;
const FERRY_FIGURE: Figure = ["ferry", ({ byFerry }) => (byFerry ? "yes" : "")];
const STOPS_PER_CHUNK = 1000;

/** Metres go to the millimetre. */
export function rounded(cost: number, { unit }: LazyTour): number {
  return unit === "m" ? Math.round(cost * 1000) / 1000 : tidy(cost);
}

/** A tour's name without its folders, which are no business of those who get the file. */
export function shortName({ name }: LazyTour): string | undefined {
  return name?.replace(/^.*[/\\]/s, "");
}

/** The `tour` record as a line of JSON, in pieces. */
export function* jsonChunks({ stops, ...rest }: LazyTour): Generator<string> {
  yield `${JSON.stringify(rest).slice(0, -1)},"stops":[`;
  let chunk: Stop[] = [];
  for (const stop of stops) {
    if (chunk.length === STOPS_PER_CHUNK) {
      yield `${JSON.stringify(chunk).slice(1, -1)},`;
      chunk = [];
    }
    chunk.push(stop);
  }
  yield `${JSON.stringify(chunk).slice(1)}}\n`;
}

/** A row for each visit, with the leg that leads to it and the running total. */
export function toCsv(tour: LazyTour): string {
  return [...csvLines(tour)].join("");
}

export function* csvLines(tour: LazyTour): Generator<string> {
  const [first] = tour.stops;
  const position = POSITION_FIELDS.filter((field) => first[field] !== undefined);
  const figures = tour.metres === undefined ? [] : [...TRAVEL_FIGURES];
  if (tour.streets && [...tour.stops].some(({ ferry }) => ferry)) figures.push(FERRY_FIGURE);
  const own = ["order", "id", "name", ...position, "leg", "total", ...figures.map(([heading]) => heading)];
  const carried = carriedFields(tour.stops, tour.metres === undefined ? own : [...own, FERRY_FIGURE[0]]);
  const asCell = (value: unknown): Cell =>
    value instanceof Object ? JSON.stringify(value) : (value as Cell);
  yield csvLine([...own, ...carried.map(([, heading]) => heading)]);
  for (const visit of itinerary(tour)) {
    const { order, stop, leg, total } = visit;
    yield csvLine([
      order,
      stop.id,
      stop.name,
      ...position.map((field) => stop[field]),
      rounded(leg, tour),
      rounded(total, tour),
      ...figures.map(([, of]) => of(visit)),
      ...carried.map(([field]) => asCell(propertyOf(stop, field))),
    ]);
  }
}

export function toTsplibTour(tour: LazyTour): string {
  const { length, closed, stops } = tour;
  const lines = [
    `NAME : ${oneLine((shortName(tour) ?? "stdin").replace(/\.\w+$/, ""))}.tour`,
    `COMMENT : Length = ${length}${closed ? "" : ", without the way back"}`,
    "TYPE : TOUR",
    `DIMENSION : ${stops.length}`,
    "TOUR_SECTION",
    Array.from(stops, ({ id }) => id).join("\n"),
    "-1",
    "EOF",
  ];
  return `${lines.join("\n")}\n`;
}
