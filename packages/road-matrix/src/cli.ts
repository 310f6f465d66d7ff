import { defineTool, jsonFormat, textFormat, threadsOption } from "@karakuri/cli";
import { InputError } from "@karakuri/core";
import { checkMapOptions, costsOnMap, mapOptions, placeOptions, readNetworks } from "@karakuri/places/cli";
import { csvLines, describeMatrix, jsonChunks } from "./formats.ts";
import type { RoadMatrix } from "./road-matrix.ts";

export default defineTool({
  name: "road-matrix",
  summary: "Work out travel times and distances between places, from an OpenStreetMap extract.",
  examples: [
    [
      "road-matrix --map city.osm.pbf shops.csv -o times.csv",
      "Save minutes and kilometres for a spreadsheet",
    ],
    ["road-matrix --map city.osm.pbf --profile bike shops.xlsx | tsp-ga", "Plan a round by bike"],
    ["road-matrix --map city.osm.pbf shops.csv | jq '.seconds[0]'", "Print the times from the first place"],
  ],
  notes:
    "Reads CSV or XLSX with columns lat and lon, GeoJSON, GPX, KML or KMZ. Nothing is downloaded: get an extract from download.geofabrik.de or extract.bbbike.org.",
  options: { ...mapOptions, threads: threadsOption, ...placeOptions },
  formats: {
    json: { ...jsonFormat(), render: jsonChunks },
    text: textFormat(describeMatrix),
    csv: { extensions: [".csv"], single: true, render: csvLines },
  },
  prepare(options) {
    if (!options.map) throw new InputError("needs --map FILE, an OpenStreetMap extract such as city.osm.pbf");
    checkMapOptions(options);
    return options.map;
  },
  each(input, options, run, map) {
    const networks = readNetworks(input, {
      ...options,
      needsDegrees: true,
      onWarning: (message) => run.warn(message),
    });
    return run.forEach(networks, async ({ name = input.name, places }): Promise<RoadMatrix> => {
      const costs = await costsOnMap(places, map, options, run);
      return { name, profile: options.profile ?? "car", places, costs };
    });
  },
});
