import { defineTool, jsonFormat, textFormat } from "@karakuri/cli";
import { toGeoJson, toGpx, toKml } from "./formats/maps.ts";
import { describeTour, listNames } from "./formats/text.ts";
import { csvLines, jsonChunks, toTsplibTour } from "./formats/write-tour.ts";
import { prepareJob, runJob } from "./job.ts";
import { options } from "./options.ts";

export default defineTool({
  name: "tsp-ga",
  summary: "Find a short round trip through a list of places.",
  examples: [
    ["tsp-ga shops.csv -o route.gpx", "Plan a round and save it for a map app"],
    ["tsp-ga shops.csv --start Depot --end Home", "Go from one place to another by way of the rest"],
    ["tsp-ga shops.xlsx --map city.osm.pbf -o route.gpx", "Follow the streets"],
    ["tsp-ga < pr1002.tsp | jq .length", "Print only the tour's length"],
  ],
  notes:
    "Reads CSV or XLSX with columns lat and lon or x and y, lines of name lat lon, GeoJSON, GPX, KML, KMZ, TSPLIB or a cost matrix.",
  search: true,
  options,
  formats: {
    json: { ...jsonFormat(), render: jsonChunks },
    text: textFormat(describeTour),
    csv: { extensions: [".csv"], single: true, render: csvLines },
    geojson: { extensions: [".geojson"], single: true, render: toGeoJson },
    gpx: { extensions: [".gpx"], single: true, render: toGpx },
    kml: { extensions: [".kml"], single: true, render: toKml },
    tsplib: { extensions: [".tour"], single: true, render: toTsplibTour },
    names: { render: listNames },
  },
  prepare: prepareJob,
  each: runJob,
});
