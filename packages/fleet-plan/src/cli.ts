import { defineTool, jsonFormat, textFormat } from "@karakuri/cli";
import { prepareJob, type Result, runJob } from "./job.ts";
import { options } from "./options.ts";
import { toCsv } from "./write/csv.ts";
import { toHtml } from "./write/html.ts";
import { toGeoJson, toGpx, toKml } from "./write/maps.ts";
import { toSol } from "./write/sol.ts";
import { toText } from "./write/text.ts";
import { toVroom } from "./write/vroom.ts";

export default defineTool({
  name: "fleet-plan",
  summary: "Share stops among vehicles, within loads, time windows and shifts.",
  examples: [
    ["fleet-plan orders.csv --vehicles 4 --capacity kg=800 --shift 8:00-17:00", "Plan a day for four vans"],
    [
      "fleet-plan orders.xlsx --fleet vans.csv --map city.osm.pbf -o drivers.html",
      "Make a sheet for each driver",
    ],
    ["fleet-plan orders.csv --fleet vans.csv --evaluate plan.csv", "Check a plan that was edited by hand"],
    ["fleet-plan request.json --format vroom", "Answer a VROOM request"],
  ],
  notes:
    "Reads a sheet with a row for each stop (lat, lon, and any of name, kg, window, service, type, skills, priority, vehicle), VROOM's JSON, VRPLIB, Solomon or Li-Lim. The status is 1 if a stop is not served.",
  search: true,
  options,
  formats: {
    json: jsonFormat(({ fleet }: Result) => fleet),
    text: textFormat(({ fleet }: Result) => toText(fleet)),
    html: {
      extensions: [".html", ".htm"],
      single: true,
      render: ({ fleet }, { options }) => toHtml(fleet, options),
    },
    csv: { extensions: [".csv"], single: true, render: ({ fleet }) => toCsv(fleet) },
    geojson: { extensions: [".geojson"], single: true, render: ({ fleet }) => toGeoJson(fleet) },
    gpx: { extensions: [".gpx"], single: true, render: ({ fleet }) => toGpx(fleet) },
    kml: { extensions: [".kml"], single: true, render: ({ fleet }) => toKml(fleet) },
    sol: { extensions: [".sol"], single: true, render: ({ fleet, instance }) => toSol(fleet, instance) },
    vroom: { render: ({ fleet, instance }) => `${JSON.stringify(toVroom(fleet, instance))}\n` },
  },
  prepare: prepareJob,
  each: runJob,
});
