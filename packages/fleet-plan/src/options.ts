import { type OptionValues, option } from "@karakuri/cli";
import { InputError } from "@karakuri/core";
import { costOptions, placeOptions } from "@karakuri/places/cli";
import { MOST_VEHICLES } from "./instance.ts";
import { OBJECTIVES } from "./plan.ts";
import { BALANCES } from "./problem.ts";
import { WHOLE_FORMATS } from "./read/read.ts";
import { DEFAULT_DETOUR, DEFAULT_SPEED } from "./travel.ts";
import { DEFAULT_LINK_STOPS, MAP_APPS, MOST_LINK_STOPS } from "./write/links.ts";

function parseCapacities(text: string): [load: string, most: number][] {
  return text.split(/,(?=[^,]*=)/).map((part) => {
    const [, load = "", number, unit] =
      /^(?:(.*)=)?\s*(\d+(?:\.\d+)?)\s*(\p{L}[\p{L}\d]*)?$/u.exec(part.normalize("NFKC").trim()) ?? [];
    if (number === undefined)
      throw new InputError("expected a number, or a column and a number, as in kg=800");
    return [unit && unit !== load ? `${load} ${unit}`.trim() : load.trim(), Number(number)];
  });
}

const { distance: _, ...travelOptions } = costOptions;

export const options = {
  depot: option.text(
    "Where vehicles start and end: a name, or lat,lon (default: the depot row, else the first)",
    { placeholder: "PLACE" },
  ),
  vehicles: option.integer("How many there are (default: as many as needed)", { min: 1, max: MOST_VEHICLES }),
  capacity: option.repeated(
    option.custom("What each can carry; may be repeated", parseCapacities, { placeholder: "[COLUMN=]N" }),
  ),
  shift: option.text("When they may be out, such as 8:00-17:00", { placeholder: "TIMES" }),
  maxHours: option.text("The longest time on duty, such as 8 or 7:30", { placeholder: "HOURS" }),
  maxStops: option.integer("The most stops on a route", { min: 1 }),
  break: option.repeated(
    option.text("A break within a span, such as 30@11:30-13:30; may be repeated", {
      placeholder: "MIN@TIMES",
    }),
  ),
  reload: option.text("Let vehicles load again at the depot, which takes this long", {
    placeholder: "MINUTES",
  }),
  open: option.flag("End each route at its last stop"),
  fleet: option.file("A table of vehicles; the options above fill its blanks"),
  service: option.text("The time at a stop whose cell is blank (default: 0)", { placeholder: "MINUTES" }),
  window: option.choice("Which end of the work a window bounds (default: start)", ["start", "finish"]),
  minimize: option.choice("What to keep low (default: driving time, or the vehicles' costs)", OBJECTIVES),
  balance: option.choice("Use every vehicle, and even out", BALANCES),
  allowUnserved: option.flag("Exit with 0 even if a stop is not served"),
  evaluate: option.file("Time and check this plan instead of searching", "PLAN"),
  speed: option.number(`In km/h, where there are no driving times (default: ${DEFAULT_SPEED})`, {
    min: 0.1,
    max: 2000,
  }),
  detour: option.number(`Road over straight line, with no map (default: ${DEFAULT_DETOUR})`, {
    min: 1,
    max: 10,
  }),
  ...travelOptions,
  maps: option.choice("Whose directions the sheets link to", MAP_APPS, { default: "google" }),
  linkStops: option.integer("The stops in one such link", {
    min: 1,
    max: MOST_LINK_STOPS,
    default: DEFAULT_LINK_STOPS,
  }),
  round: option.choice("Round a benchmark's legs (default: by its kind)", ["nearest", "dimacs", "exact"]),
  ...placeOptions,
  inputFormat: option.choice("Read the input as", [
    ...WHOLE_FORMATS,
    "csv",
    "places",
    "points",
    "matrix",
    "geojson",
    "gpx",
    "kml",
  ]),
};

export type Options = OptionValues<typeof options>;
