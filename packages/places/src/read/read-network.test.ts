import { readdirSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { resultOrRefusal } from "../../../../test/support/fuzz.ts";
import { fromMatrix, fromPlaces, leadingCosts, matchCosts, readNetwork, toMatrixCsv } from "../index.ts";

const weightsOf = (...given: Parameters<typeof readNetwork>) =>
  leadingCosts(readNetwork(...given).costs).weights;

describe("places", () => {
  const point = (name: string, coordinates: number[]) => ({
    type: "Feature",
    geometry: { type: "Point", coordinates },
    properties: { name },
  });
  const features = [point("Pier 39", [-122.5, 37.75]), point("Mill", [135.25, 35.5, 12])];

  test.each([
    "Pier 39 37.75 -122.5\nMill 35.5 135.25",
    "Pier 39 37.75, -122.5\nMill 35.5, 135.25",
    "Pier 39,37.75,-122.5\nMill,35.5,135.25",
    "Pier 39: 37.75°\u00a0N, 122.5° W\nMill: 35.5° N, 135.25° E",
    "Depot lat,1.5,Depot lon,2.5\nname,lat,lon,\nPier 39,37.75,-122.5,\nMill,35.5,135.25,",
    "Pier 39 (37.75, -122.5)\nMill (35.5, 135.25)",
    "Pier 39\t37.75, -122.5\nMill\t35.5, 135.25",
    "Pier 39,37.75,N,122.5,W\nMill,35.5,N,135.25,E",
    "37.75, -122.5 Pier 39\n35.5, 135.25 Mill",
    "lat lon site\n37.75 -122.5 Pier 39\n35.5 135.25 Mill",
    "name;lat;lon\nPier 39;37.750;-122.500\nMill;35.500;\u200e135.250",
    features.map((feature) => JSON.stringify(feature)).join("\n"),
    "37.75,-122.5,Pier 39\n35.5,135.25,Mill",
    "37.75 -122.5 Pier 39\n35.5 135.25 Mill",
    "name,lat,lon,kg\nPier 39,37.75,-122.5,3\nMill,35.5,135.25,4\nTotal,,,7\nAverage,36.6,6.38,3.5",
    "Pier 39 37.75 -122.5\nMill 35.5 135.25\n合計 73.25 12.75",
    "name lat lon\nPier 39 37.75 -122.5\nMill 35.5 135.25",
    "My round\n\nLongitude (deg);Latitude (deg);Name\r\n-122,5;37,75;Pier 39\r\n;;\r\n135,25;35,5;Mill\r\n",
    "店名\t緯度\t経度\nPier 39\t３７．７５\t-122.5\nMill\t35.5\t135.25",
    "stop_id,stop_name,stop_lat,stop_lon\n1,Pier 39,37.75,-122.5\n2,Mill,35.5,135.25",
    "shop,lat,lng\nPier 39,37°45′N,122.5 W\nMill,35°30'0″,E135°15'",
    JSON.stringify({ type: "FeatureCollection", features }),
    JSON.stringify({ type: "FeatureCollection", features }).replaceAll('"name"', '"shop_name"'),
    JSON.stringify(features),
    "名称,緯度,経度\nPier 39,北緯37度45分,西経122度30分0秒\nMill,北緯35.5,東経135.25",
    "Name;Breite;Länge\nPier 39;37 45 0 N;-122:30:00\nMill;N 35° 30.000;135°15'0,0",
    "2\nPier 39,37.75,-122.5\nMill,35.5,135.25",
    '[{"name":"Pier 39","lat":37.75,"lng":-122.5},{"lng":"135.25","lat":"35.5","name":"Mill","kg":3}]',
    'WKT,name,description\n"POINT (-122.5 37.75)",Pier 39,\n"POINT Z (135.25 35.5 0)",Mill,',
    'Shop,Coordinates\nPier 39,"37.75, -122.5"\nMill,"(35.5,135.25)"\nTotal,',
    "Location\tLon/Lat\nPier 39\t-122.5,37.75\nMill\t135.25,35.5",
  ])("reads %j", (text) => {
    expect(readNetwork(text)).toMatchObject({
      places: { names: ["Pier 39", "Mill"] },
      costs: {
        metres: { metric: "geodesic", coordinates: Float64Array.of(37.75, -122.5, 0, 35.5, 135.25, 0) },
      },
    });
  });

  test.each([
    "35.5 139.5 Old Mill\n34.5 135.5 b\n33.5 130.5 c",
    "Old Mill 35.5N 139.5E\nb 34.5N 135.5E\nc 33.5N 130.5E",
    "35°30′N 139°30′E\n34°30′N 135°30′E\n33°30′N 130°30′E",
    "name,lat,lon\na,35.5,139.5\nb,34.5,135.5\nTotal,33.5,130.5",
  ])("keeps every place of %j", (text) => {
    expect(weightsOf(text)).toEqual({
      metric: "geodesic",
      coordinates: Float64Array.of(35.5, 139.5, 0, 34.5, 135.5, 0, 33.5, 130.5, 0),
    });
  });

  test("finds a third axis that is headed like the others", () => {
    expect(readNetwork("pos_x,pos_y,pos_z\n1,2,3").places.positions?.coordinates).toEqual(
      Float64Array.of(1, 2, 3),
    );
    expect(readNetwork("x,y,z score\n1,2,3").places.positions?.space).toBe("plane");
  });

  test("a stated format chooses between headings, and is not overruled by them", () => {
    expect(readNetwork("lat,lon,x,y\n1,2,3,4", { inputFormat: "points" }).places.positions?.space).toBe(
      "plane",
    );
    expect(() => readNetwork("lat,lon\n35,135", { inputFormat: "points" })).toThrow("points need x and y");
  });

  test.each([{ inputFormat: "places" }, { needsDegrees: true }])("X is the longitude with %j", (options) => {
    expect(weightsOf("X,Y\n135.5,35.5", options).coordinates).toEqual(Float64Array.of(35.5, 135.5, 0));
  });

  test.each([
    ["Pier 39,37.75\nMill,35.5,135.25", "expected name lat lon"],
    ["Pier 39, 122.5° W\nMill: 35.5° N, 135.25° E", "expected name lat lon"],
    [`${"Logger note,,\n".repeat(40)}name,lat,lon\nMill,35.5,135.25`, "39 rows above its header"],
    ["Pier: 37.75° N, oops\nMill: 35.5° N, 135.25° E", "expected name lat lon"],
    ['name,coordinates\nMill,"[35.25, 35.5]"', "may be in either order"],
    ['{"depot":{"lat":1,"lon":2},"stops":[{"lat":3,"lon":4}]}', 'has the place "depot" beside its list'],
  ])("refuses %j", (text, message) => {
    expect(() => readNetwork(text)).toThrow(message);
  });

  test("carries other columns as text, whatever they are called", () => {
    const [properties] =
      readNetwork("name,x,y,code,code,__proto__,\nA,1,2,007,8,9,note").places.properties ?? [];
    expect(JSON.stringify(properties)).toBe(
      '{"code":"007","code (5)":"8","__proto__":"9","column 7":"note"}',
    );
  });

  test("bare pairs are points if they cannot be degrees, and otherwise what the user says", () => {
    expect(weightsOf("500 20\n10 700\n3 4").metric).toBe("euclidean");
    expect(weightsOf("5 20\n10 7\n3 4", { inputFormat: "points" }).metric).toBe("euclidean");
    expect(weightsOf("5 20\n10 7\n3 4", { inputFormat: "places" }).metric).toBe("geodesic");
  });

  test.each([
    ["1 37 52\n2 49 49\n3 52 64\n4 20 26", "took whole numbers for degrees"],
    ["X,Y\n139.7671,35.6812\n135.4959,34.7025", "they look like degrees"],
    ["x,y\n0.7671,0.6812\n0.0495,0.0702", undefined],
    ["x,y\n100.5,50.25\n110,60.5", undefined],
  ])("doubts the meaning of %j: %s", (text, doubt) => {
    const warnings: string[] = [];
    readNetwork(text, { onWarning: (message) => warnings.push(message) });
    expect(warnings).toEqual(doubt ? [expect.stringContaining(doubt)] : []);
  });

  test.each(["1 0 0\n2 0 10\n3 10 0", "a 0 10\nb 5 0"])("%j is places, not a matrix", (text) => {
    expect(weightsOf(text).metric).toBe("geodesic");
  });
});

describe("matrices", () => {
  const directed = Float64Array.of(0, 1, 2, 3, 0, Infinity, 5, 6.5, 0);

  test.each([
    ["0 1 2\n3 0 inf\n5 6.5 0", undefined],
    ["-;1;2\n3;-;x\n5;6,5;-", undefined],
    ["[[0,1,2],[3,0,null],[5,6.5,0]]", undefined],
    ['{"code":"Ok","durations":[[0,1,2],[3,0,null],[5,6.5,0]]}', undefined],
    ['{"code":"Ok","distances":[[0,1,2],[3,0,null],[5,6.5,0]]}', undefined],
    ["Travel times in minutes\n0 1 2\n3 0 inf\n5 6.5 0", undefined],
    ["3\n0 1 2\n3 0 inf\n5 6.5 0", undefined],
    ["InputID,TargetID,Distance\na,a,0\na,b,1\na,c,2\nb,a,3\nb,c,inf\nc,a,5\nc,b,6.5", "abc"],
    [",from,to,c\nfrom,0,1,2\nto,3,0,inf\nc,5,6.5,0", "fromtoc"],
    [",a,b,c\na,,1,2\nb,3,,inf\nc,5,6.5,", "abc"],
    [",a,b,c\na,same,1,2\nb,3,same,inf\nc,5,6.5,same", "abc"],
    ["to,a,b,c\nc,5,6.5,0\na,0,1,2\nb,3,0,inf", "abc"],
    ["  a b c\na 0 1 2\nb 3 0 inf\nc 5 6.5 0", "abc"],
    ["a,b,c\n0,1,2\n3,0,inf\n5,6.5,0", "abc"],
    ["a,0,1,2\nb,3,0,inf\nc,5,6.5,0", "abc"],
    [",0,1,2\n0,0,1,2\n1,3,0,inf\n2,5,6.5,0", "012"],
    [",7,2,5\n2,3,0,inf\n7,0,1,2\n5,5,6.5,0", "725"],
    ["id,7,2,5\n5,5,6.5,\n2,3,,inf\n7,,1,2", "725"],
    [",a,b,c,Total\na,0,1,2,3\nb,3,0,-,3\nc,5,6.5,0,11.5\nTotal,8,7.5,2,17.5", "abc"],
    [",a,b,c\na,0,1,2\nb,3,0,ｉｎｆ\nc,5,6.5,0\nTotal,8,7.5,2", "abc"],
    [",X,Y,Z\nX,0,1,2\nY,3,0,inf\nZ,5,6.5,0", "XYZ"],
  ])("reads %j", (text, labels) => {
    expect([weightsOf(text), readNetwork(text).places.names?.join("")]).toEqual([
      { metric: "matrix", size: 3, matrix: directed },
      labels,
    ]);
  });

  test.each([
    ",a,b,c\na,0\nb,1,0\nc,2,3,0",
    ",a,b,c\na,,1,2\nb,,,3\nc,,,",
    "from,to,km\na,b,1\na,c,2\nc,b,3",
  ])("mirrors the triangle %j", (text) => {
    expect(weightsOf(text)).toMatchObject({ matrix: Float64Array.of(0, 1, 2, 1, 0, 3, 2, 3, 0) });
  });

  test("a saved matrix reads back whatever its labels are", () => {
    const label = fc.constantFrom(
      "1",
      "2",
      "0",
      "x",
      "y",
      "lat",
      "lon",
      "a b",
      "a,b",
      'q"',
      "=1",
      "-",
      "inf",
      "# 3",
    );
    const property = fc.property(fc.array(label, { minLength: 1, maxLength: 5 }), (names) => {
      const rows = names.map((_, from) => names.map((_, to) => (from === 2 ? null : 1.125 * (from + to))));
      const network = {
        places: { count: names.length, names },
        costs: { seconds: fromMatrix(rows).costs.cost },
      };
      expect(readNetwork([...toMatrixCsv(network)].join(""))).toEqual(network);
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });

  test("a labelled matrix serves any of its places, in any order", () => {
    const table = readNetwork(",a,b,c\na,0,1,2\nb,3,0,4\nc,5,6,0");
    expect(matchCosts(readNetwork("c 1 1\na 2 2").places, table).cost).toMatchObject({
      matrix: Float64Array.of(0, 5, 2, 0),
    });
    expect(() => matchCosts(readNetwork("d 1 1").places, table)).toThrow(
      'has "d", but the matrix has no row',
    );
  });

  test("places without names take no rows of a larger matrix", () => {
    const table = readNetwork(",1,2,3\n1,0,1,2\n2,3,0,4\n3,5,6,0");
    expect(() => matchCosts(readNetwork("x,y\n1,1\n2,2").places, table)).toThrow("each place needs a name");
  });

  test("a padded triangle is taken as written if its corner says so", () => {
    expect(weightsOf("directed,a,b,c\na,0,5,6\nb,0,0,8\nc,0,0,0")).toMatchObject({
      matrix: Float64Array.of(0, 5, 6, 0, 0, 8, 0, 0, 0),
    });
  });
});

test.each([
  ["name,address\nMill,1 High Street\nQuay,2 Low Road", 1, "needs coordinates"],
  ["name,street,number,zip\nMill,High Street,1,60\nQuay,Low Road,2,70", 1, "needs coordinates"],
  ["1 High Street\n2 Low Road", 1, "needs coordinates"],
  [
    "a 35 135\nb 135 35\nc 1 1",
    2,
    "latitude is 135; expected -90 to 90 (are latitude and longitude swapped?)",
  ],
  ["a 35 135\nb 35\nc 1 1", 2, "expected name lat lon"],
  ["a 35.5 45.5 12\nb 35.5 46.5 13", 1, "expected name lat lon"],
  ["name,lat,lon\na,,135", 2, "latitude is empty"],
  ["name,lat,lon\na,35E,135", 2, "expected degrees N or S"],
  ["name,lat,lon\na,35,5,135,2", 2, "has 5 cells, but the header has 3"],
  ["from_lat,from_lon,to_lat,to_lon\n1,2,3,4", 1, 'has both "from_lat" and "to_lat"'],
  ["5 20\n10 7\n3 4", undefined, "may be lat lon or x y"],
  ["9 1 2\n1 5 3\n2 3 7", undefined, "may be a matrix or three places"],
  [",a,b,c\na,0,,2\nb,3,0,4\nc,5,6,0", 2, "cost 2 is empty"],
  ["0 1 2 3\n1 0 2 3\n1 2 0\n1 2 3 0", 3, "cost 4 is empty"],
  ["1\n2 3\n4 5 6\n7 8 9 1", 1, "a triangle needs 0 or nothing there"],
  ["0,5,6\n0,0,8\n0,0,0", undefined, 'has only "0" below its diagonal'],
  [",a,b,c\na,-,-,-\nb,1,-,-\nc,2,3,-", undefined, 'has only "-" above its diagonal'],
  ["1 2 10\n1 3 15\n1 4 20\n2 3 35\n2 4 25\n3 4 30", undefined, "the first is no id"],
  ["1,35.6,139.7,10\n2,34.6,135.5,5\n3,35,135.7,8\n4,33.5,130.4,2", undefined, "its diagonal varies"],
  [
    ",a,b,c (N),c (S)\na,0,1,1,1\nb,1,0,1,1\nc (South),1,1,0,2\nc (North),1,1,2,0",
    4,
    'column "c (N)" but no',
  ],
  ['[{"lat":1,"lon":2},{"lat":"","lon":3}]', undefined, 'item 2: lat is ""'],
  ['[{"name":"Mill","address":"1 High Street"}]', undefined, "each place needs lat and lon"],
  ["oops,3,4,5\n3,0,5,6\n4,5,0,7\n5,6,7,0", 1, "may head numbered places or be a bad cost"],
  ["x", 1, "needs coordinates"],
  ['WKT,name\nPOINT (1 2),a\n"POLYGON ((1 2, 3 4, 5 6, 1 2))",b', 3, "expected one like POINT"],
  ["cost (tsp-ga matrix 3),a\na,0", undefined, "version 3"],
  ['{"type":"Feature","geometry":{"type":"Polygon"}}', undefined, "feature 1 is a Polygon"],
  ['{"type":"Feature","geometry":null}', undefined, "feature 1 has no position"],
  ['{"type":"Point","coordinates":[15558000,4256000]}', undefined, "save it in WGS 84"],
  ["from,to,km\na,b,1\nb,c,2", undefined, 'no cost between "a" and "c"'],
  ["from,to,km\na,b,1\na,b,2", 3, 'a second cost from "a" to "b"'],
  ["from,to,km,minutes\na,b,1,2", 1, 'has "km" and "minutes"'],
])("refuses %j", (text, line, message) => {
  expect(() => readNetwork(text)).toThrow(
    expect.objectContaining({ message: expect.stringContaining(message), place: line ? { line } : {} }),
  );
});

test("fromPlaces takes lng, and keeps the caller's other fields", () => {
  expect(fromPlaces([{ name: "a", lat: 1, lng: 2, id: 7, tags: ["b"] }]).places).toMatchObject({
    positions: { coordinates: Float64Array.of(1, 2, 0) },
    properties: [{ id: 7, tags: ["b"] }],
  });
  expect(() => fromPlaces([{ lat: null, lon: 2 }])).toThrow("place 1 needs lat");
});

test("refuses an outsize table before reading it", () => {
  expect(() => readNetwork("1 2\n".repeat(2_000_001))).toThrow("has 2,000,001 lines; the limit is 2,000,000");
  expect(() => readNetwork(`${"1,".repeat(5999)}1\n`.repeat(6000))).toThrow("has 36,000,000 cells");
  expect(() => readNetwork(`[${"{},".repeat(5_000_000)}{}]`)).toThrow("has 5,000,001 JSON objects");
});

test("damaged files give a network or an InputError", () => {
  const folder = new URL("../../../../fixtures/tsp-ga/", import.meta.url);
  const samples = readdirSync(folder).map((name) =>
    readFileSync(new URL(name, folder), "utf8").slice(0, 600),
  );
  samples.push(
    "DIMENSION: 3\nEDGE_WEIGHT_TYPE: EXPLICIT\nEDGE_WEIGHT_FORMAT: UPPER_ROW\nEDGE_WEIGHT_SECTION\n1 2 3\nFIXED_EDGES_SECTION\n1 2",
    '{"type":"FeatureCollection","features":[{"geometry":{"type":"Point","coordinates":[1,2]}}]}',
    "[[0,1],[2,0]]",
    "0 1\n2 0",
  );
  const scrap = fc.oneof(
    fc.string({ maxLength: 3 }),
    fc.constantFrom("\n", ",", '"', "-1", "null", "1e999", "\t"),
  );
  const edits = fc.array(fc.tuple(fc.nat(600), fc.constantFrom(0, 1, 5, 600), scrap), { maxLength: 3 });
  const property = fc.property(fc.constantFrom(...samples), edits, (sample, changes) => {
    const text = changes.reduce((so, [at, cut, added]) => {
      const from = at % (so.length + 1);
      return so.slice(0, from) + added + so.slice(from + cut);
    }, sample);
    expect(resultOrRefusal(() => readNetwork(text).places.count)).toBeTruthy();
  });
  fc.assert(property, { seed: 1, numRuns: 1500 });
});
