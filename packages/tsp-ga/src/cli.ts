import { defineTool, jsonFormat, option, tableOptions, textFormat } from "@karakuri/cli";
import type { Tour } from "@karakuri/core/records/tour";
import { EARTH_DISTANCES } from "./costs.ts";
import { INPUT_FORMATS } from "./formats/read-problem.ts";
import { describeTour, listNames } from "./formats/text.ts";
import { csvLines, toGeoJson, toGpx, toTsplibTour } from "./formats/write-tour.ts";
import { parsePair, prepareJob, runJob } from "./job.ts";

export const options = {
  start: option.text("The first stop, by name or id (default: the first place)", { placeholder: "PLACE" }),
  end: option.text("The last stop of a path that does not return", { placeholder: "PLACE" }),
  open: option.flag("Do not return; an end that is not named is wherever is best"),
  fixed: option.repeated(
    option.custom("Visit these two one after the other; may be repeated", parsePair, { placeholder: "A,B" }),
  ),
  evaluate: option.file("Measure this tour instead of searching", "TOUR"),
  distance: option.choice("Metres between places on Earth (default: geodesic)", EARTH_DISTANCES),
  osrm: option.text("Use driving times from this OSRM server", { placeholder: "URL" }),
  osrmTimeout: option.number("Seconds to wait for each of its replies", { above: 0, max: 3600, default: 30 }),
  saveMatrix: option.text("Save the costs as CSV, to use again", { placeholder: "FILE" }),
  matrix: option.file("Take the places' costs from this matrix"),
  inputFormat: option.choice("Read the input as", INPUT_FORMATS),
  ...tableOptions,
};

export default defineTool({
  name: "tsp-ga",
  summary: "Find a short round trip through a list of places.",
  examples: [
    ["tsp-ga shops.csv -o route.gpx", "Plan a round and save it for a map app"],
    ["tsp-ga shops.csv --start Depot --end Home", "Go from one place to another by way of the rest"],
    ["tsp-ga shops.csv --osrm http://localhost:5000", "Use driving times"],
    ["tsp-ga < pr1002.tsp | jq .length", "Print only the tour's length"],
  ],
  notes:
    "Reads CSV with columns lat and lon or x and y, lines of name lat lon, GeoJSON, TSPLIB or a cost matrix.",
  search: true,
  options,
  formats: {
    json: jsonFormat<Tour>(),
    text: textFormat(describeTour),
    csv: { extensions: [".csv"], single: true, render: csvLines },
    geojson: { extensions: [".geojson"], single: true, render: toGeoJson },
    gpx: { extensions: [".gpx"], single: true, render: toGpx },
    tsplib: { extensions: [".tour"], single: true, render: toTsplibTour },
    names: { render: listNames },
  },
  prepare: prepareJob,
  each: runJob,
});
