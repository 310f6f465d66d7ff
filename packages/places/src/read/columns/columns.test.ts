import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { allNames, readNetwork } from "../../index.ts";

const degreesIn = (text: string) =>
  [...readNetwork(text).places.positions.coordinates].filter((_, i) => i % 3 < 2);
const namesIn = (text: string, nameColumn?: string) => allNames(readNetwork(text, { nameColumn }).places);

describe("hemispheres", () => {
  test.each([
    "Name,Latitude,N/S,Longitude,E/W\na,33.5,S,70.25,W",
    "name,latitude,latitude_ref,longitude,longitude_ref\na,33.5,S,70.25,W",
    "name,lat,lon,NS,EW\na,33.5,70.25,s,w",
    "name,lat,,lon,\na,33.5,S,70.25,W",
    "name,lat,lon,Hemisphere\na,33.5,70.25,SW",
    "name,GPSLatitude,GPSLatitudeRef,GPSLongitude,GPSLongitudeRef\na,-33.5,South,-70.25,West",
    "Station,Latitude (°S),Longitude (°W)\na,33.5,70.25",
    "Station,Latitude (°S),Longitude (°W)\na,-33.5,-70.25",
    "Nombre,Latitud (°S),Longitud (°O)\na,33.5,70.25",
    "name,South Latitude,lon_w\na,33.5,70.25",
    "# name lon lat\na -70.25 -33.5",
    "名称,南緯,西経\na,33.5,70.25",
    "name,Latitude (N/S),Longitude (west is negative)\na,-33.5,-70.25",
    "name,lat,lon\na,33.5 South,70°15' West",
    "Name,Coordinates\na,S 33° 30.000 W 070° 15.000",
    "Name,Coordinates\na,70.25W 33.5S",
    `Name,GPS\na,"33°30'0""S 70°15'0""W"`,
    `[{"SourceFile":"a","GPSLatitude":"33 deg 30' 0.00\\" S","GPSLongitude":"70 deg 15' 0.00\\" W"}]`,
    `[{"SourceFile":"a","GPSPosition":"33 deg 30' 0.00\\" S, 70 deg 15' 0.00\\" W"}]`,
    '[{"SourceFile":"a","GPSLatitude":33.5,"GPSLatitudeRef":"S","GPSLongitude":70.25,"GPSLongitudeRef":"W"}]',
    '{"results":[{"name":"a","geometry":{"location":{"lat":-33.5,"lng":-70.25}}}]}',
  ])("%j is south and west", (text) => {
    expect([degreesIn(text), namesIn(text)]).toEqual([[-33.5, -70.25], ["a"]]);
  });

  test("a column of sides is used up, and a sales region is not taken for one", () => {
    expect(readNetwork("name,lat,N/S,lon,E/W\na,1.5,N,2.5,W").places.properties).toBeUndefined();
    expect(degreesIn("name,lat,region,lon\na,33.5,South,70.25")).toEqual([33.5, 70.25]);
  });

  test.each([
    ["lat,N/S,lon,E/W\n1.5,N,2.5,W\n1.5,S,2.5,", "hemisphere is empty; expected E or W"],
    ["lat,N/S,lon,E/W\n-1.5,N,2.5,W", "no minus sign beside N"],
    ["lat,lon (°W)\n1.5,2.5\n1.5,-2.5", "one sign throughout"],
    ["lat,lon\n33.5S,70.25O", 'longitude is "70.25O"'],
    ["lat,min,lon,min\n33,30,70,15", "degrees and minutes in separate columns"],
    ["lat,,,lon,,\n33,30,0,70,15,0", "degrees and minutes in separate columns"],
    ["lat,lon,dir\n51.5,0.5,W\n51.5,0.25,E", "head it E/W"],
  ])("refuses %j", (text, message) => {
    expect(() => readNetwork(text)).toThrow(message);
  });
});

describe("names", () => {
  const rounds =
    "Driver Name,Customer,Lat,Lon\nVan A,Bakery,35.1,135.1\nVan A,Florist,35.2,135.1\nVan B,Grocer,35.3,135.1";

  test.each([
    rounds,
    rounds.replace("Customer", "Kunde"),
    rounds.replace("Driver", "Team").replace("Customer", "Kunde"),
  ])("are those of the stops in %j", (text) =>
    expect(namesIn(text)).toEqual(["Bakery", "Florist", "Grocer"]),
  );

  test("come from the column asked for, which is not carried as well", () => {
    expect(readNetwork(rounds, { nameColumn: "driver name" }).places).toMatchObject({
      names: ["Van A", "Van A", "Van B"],
    });
    expect(readNetwork(rounds).places.properties[0]).toEqual({ "Driver Name": "Van A" });
    expect(() => namesIn(rounds, "Shop")).toThrow(
      'has no column "Shop" for --name-column; expected one of "Driver Name"',
    );
  });

  test("may lie inside a feature's properties, and are never dates", () => {
    const features = ["Tower", "Museum"].map((name, i) => ({
      type: "Feature",
      geometry: { type: "Point", coordinates: [2.5, 48.5] },
      properties: { date: `2024-05-0${i + 1}T10:00:00Z`, location: { address: `${i} Example Road`, name } },
    }));
    expect(namesIn(JSON.stringify(features))).toEqual(["Tower", "Museum"]);
    expect(namesIn(JSON.stringify(features), "location.address")).toEqual([
      "0 Example Road",
      "1 Example Road",
    ]);
    expect(namesIn("day,lat,lon\n2024-05-01,1.5,2.5\n2024-05-02,1.5,2.5")).toEqual(["1", "2"]);
  });

  test("may begin with #, as may a heading", () => {
    expect(namesIn("name,lat,lon\nDepot,48.85,2.35\n# 1 Pizza,48.90,2.30")).toEqual(["Depot", "# 1 Pizza"]);
    expect(namesIn("# of boxes,name,lat,lon\n3,A,48.85,2.35\n4,B,48.90,2.30")).toEqual(["A", "B"]);
  });
});

test("a file with text in place of any one of its numbers is refused", () => {
  const files = fc.constantFrom(
    "name,lat,lon\na,35.1,135.1\nb,35.2,135.2\nc,35.3,135.3",
    "Old Mill 35.1 135.1\nb 35.2 135.2\nc 35.3 135.3",
    "35.1 135.1 Old Mill\n35.2 135.2 b\n35.3 135.3 c",
    "500 200\n300 700\n900 400\n250 650",
    "0 5 6\n5 0 7\n6 7 0",
    "0,5,6,9\n5,0,7,8\n6,7,0,3\n9,8,3,0",
    ",a,b,c\na,0,5,6\nb,5,0,7\nc,6,7,0",
    "from,to,km\na,b,5\na,c,6\nb,c,7",
  );
  const property = fc.property(
    files,
    fc.nat(),
    fc.constantFrom("abc", "1O0", "?", "#REF!", "1.2.3"),
    (text, at, slip) => {
      const numbers = [...text.matchAll(/\d[\d.]*/g)];
      const { index, 0: number } = numbers[at % numbers.length];
      expect(() => readNetwork(text.slice(0, index) + slip + text.slice(index + number.length))).toThrow(
        expect.objectContaining({ name: "InputError" }),
      );
    },
  );
  fc.assert(property, { seed: 1, numRuns: 600 });
});

describe("a long sheet", () => {
  const rows = Array.from({ length: 30_000 }, (_, i) => `"Shop, ${i}",${i},${2 * i},${"n".repeat(60)}`);
  const text = ["name,x,y,note", ...rows].join("\n");

  test("is read in pieces to the same places, with their lines", () => {
    const { places, sheet } = readNetwork(text);
    expect([
      places.count,
      places.names.at(-1),
      places.positions.coordinates.at(-2),
      sheet.lines.at(-1),
    ]).toEqual([30_000, "Shop, 29999", 59_998, 30_001]);
  });

  test("still loses its totals", () => {
    const sum = (29_999 * 30_000) / 2;
    expect(readNetwork(`${text}\nTotal,${sum},${2 * sum},`).places.count).toBe(30_000);
  });
});

test.each([
  '"name,lon,lat"\n"a,-70.25,-33.5"\n"b,-70.25,-33.5"',
  "name,lat,lon\n,°S,°W\na,33.5,70.25\nb,33.5,70.25",
])("finds the columns of %j", (text) => expect(degreesIn(text)).toEqual([-33.5, -70.25, -33.5, -70.25]));

test.each([
  ["name,lat,sign,lon\na,33.5,-,70.25", "may be its sign"],
  ["name,s,lat,lon\na,-,33.5,70.25\nb,+,3.5,70.25", "may be its sign"],
  ["2.29,48.85,Tower\n2.33,48.86,Museum", "lat lon or lon lat"],
])("refuses %j", (text, message) => expect(() => readNetwork(text)).toThrow(message));

test.each([
  ["metres,ferry", "12,no"],
  ["leg (min),metres,ferry,input_ferry", "0,12,yes,no"],
  ["metres,input_metres,input_ferry", "0,12,no"],
])("a tour with %s keeps its input's columns", (header, cells) => {
  const { places } = readNetwork(`order,id,name,lat,lon,leg,total,${header}\n1,1,a,1.5,2.5,0,0,${cells}`);
  expect(places.properties).toEqual([{ metres: "12", ferry: "no" }]);
});
