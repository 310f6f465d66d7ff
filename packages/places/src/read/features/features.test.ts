import { inputOf } from "@karakuri/cli";
import { strToU8, zipSync } from "fflate";
import { expect, test } from "vitest";
import { workbookOf } from "../../../../table/src/testing/workbook.ts";
import { readNetworkInput } from "../../cli/index.ts";
import { readNetwork } from "../../index.ts";

const gpx = (content: string) =>
  `<?xml version="1.0"?>\n<gpx xmlns="http://www.topografix.com/GPX/1/1">\n${content}</gpx>`;
const kml = (content: string) =>
  `<kml xmlns="http://www.opengis.net/kml/2.2"><Document><Folder>\n${content}</Folder></Document></kml>`;
const tower = 'lat="48.5" lon="2.25"><name>Tower &amp; Shop</name>';
const museum = 'lat="-33.5" lon="151"><name><![CDATA[Museum]]></name>';
const placemarks =
  kml(`<Placemark><name>Tower &amp; Shop</name><Point><coordinates>2.25,48.5,0</coordinates></Point></Placemark>
  <Placemark><name>Walk</name><LineString><coordinates>1,2 3,4</coordinates></LineString></Placemark>
  <Placemark><name>Museum</name><MultiGeometry><Point><coordinates>\n 151, -33.5\n</coordinates></Point></MultiGeometry></Placemark>`);
const collection = (name: string, coordinates: number[]) => ({
  type: "Feature",
  properties: { name },
  geometry: {
    type: "GeometryCollection",
    geometries: [{ type: "LineString" }, { type: "Point", coordinates }],
  },
});

test.each<[string, string | Uint8Array]>([
  ["GPX waypoints", gpx(`<wpt ${tower}</wpt><wpt ${museum}</wpt><rte><rtept lat="1" lon="2"/></rte>`)],
  ["a GPX round", gpx(`<rte><rtept ${tower}</rtept><rtept ${museum}</rtept><rtept ${tower}</rtept></rte>`)],
  ["KML", placemarks],
  ["KMZ", zipSync({ "files/old.kml": strToU8(kml("")), "doc.kml": strToU8(placemarks) })],
  [
    "collections",
    JSON.stringify([collection("Tower & Shop", [2.25, 48.5]), collection("Museum", [151, -33.5])]),
  ],
  [
    "a map's CSV",
    'WKT,name\nPOINT (2.25 48.5),Tower & Shop\n"LINESTRING (1 2, 3 4)",Walk\nPOINT (151 -33.5),Museum',
  ],
  [
    "XLSX",
    workbookOf({
      Summary: [
        ["Location", "Boxes"],
        ["North", 7],
      ],
      Stops: [
        ["Shop", "Lat", "Lon"],
        ["Tower & Shop", 48.5, 2.25],
        ["Museum", -33.5, 151],
      ],
    }),
  ],
])("reads %s", async (_, content) => {
  expect((await readNetworkInput(inputOf(content), {})).places).toMatchObject({
    names: ["Tower & Shop", "Museum"],
    positions: { space: "earth", coordinates: Float64Array.of(48.5, 2.25, 0, -33.5, 151, 0) },
  });
});

test.each([
  [gpx('<trk><trkseg><trkpt lat="1" lon="2"/></trkseg></trk>'), "has no waypoints and no route"],
  [gpx('<wpt lat="" lon="2"/>'), 'lat is ""; expected a number'],
  [gpx('<wpt lat="135" lon="35"/>'), "point 1: latitude is 135"],
  [
    kml("<Placemark><name>Mill</name><address>1 High Street</address></Placemark>"),
    'placemark 1 ("Mill") has no position',
  ],
  [kml("<Placemark><Polygon/></Placemark>"), "placemark 1 is a Polygon"],
  [kml("<NetworkLink/>"), "only links to a map elsewhere"],
  [
    '<!DOCTYPE gpx [<!ENTITY a "b">]><gpx><wpt lat="1" lon="2"><name>&a;</name></wpt></gpx>',
    "not well-formed XML",
  ],
  ["<!DOCTYPE html><html></html>", "expected GPX or KML"],
  [
    `{"type":"Point","coordinates":[1,2],"a":${"[".repeat(5000)}${"]".repeat(5000)}}`,
    "the limit of 100 levels of nesting",
  ],
])("refuses map file %#", (text, message) => {
  expect(() => readNetwork(text)).toThrow(message);
});
