import { type OptionValues, option, tableOptions } from "@karakuri/cli";
import { EARTH_DISTANCES } from "../costs/costs.ts";
import { INPUT_FORMATS } from "../read/options.ts";
import { type MapValues, mapOptions } from "./map-options.ts";

/** How to read a file of places. */
export const placeOptions = {
  inputFormat: option.choice("Read the input as", INPUT_FORMATS),
  nameColumn: option.text("The column that names the places", { placeholder: "HEADING" }),
  ...tableOptions,
};

/** Where costs come from, if not from the input. `CostSource` acts on them. */
export const costOptions = {
  ...mapOptions,
  distance: option.choice("Metres between places on Earth (default: geodesic)", EARTH_DISTANCES),
  osrm: option.text("Use driving times from this OSRM server", { placeholder: "URL" }),
  osrmTimeout: option.number("Seconds to wait for each of its replies", { above: 0, max: 3600, default: 30 }),
  saveMatrix: option.text("Save the costs as CSV, to use again", { placeholder: "FILE" }),
  matrix: option.file("Take the places' costs from this matrix"),
};

export type CostOptions = OptionValues<typeof costOptions & typeof tableOptions> & MapValues;
