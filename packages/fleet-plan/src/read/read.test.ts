import { describe, expect, test } from "vitest";
import { evaluatePlan, fromVroom, readInstance } from "../index.ts";

function read(text, options = {}) {
  const warnings = [];
  const instance = readInstance(text, { ...options, onWarning: (message) => warnings.push(message) });
  return { ...instance, ...instance.problem, labels: instance, warnings: warnings.join("\n") };
}

function faultOf(text, options) {
  try {
    read(text, options);
  } catch (error) {
    return error.describe();
  }
  return undefined;
}

const sheet = (header, ...rows) =>
  `name,lat,lon,${header}\nDepot,50,1\n${rows.map((row, i) => `S${i},50.${i + 1},1,${row}\n`).join("")}`;

describe("a sheet", () => {
  test("as a spreadsheet saves it", () => {
    const text =
      "Monday\nCustomer;Lat;Lon;Weight (kg);Boxes;Earliest time;Latest time;Service (s);Order type\nYard;50,0;1,0;;;7:00;18:00;;Depot\nA;50,1;1,0;12,5;3;9:00 AM;2:30 PM;90;P\n";
    const { stops, vehicles, loads } = read(text, { capacity: { kg: 800, boxes: 40 }, shift: "6:00-17:00" });
    expect(loads).toEqual(["Weight (kg)", "Boxes"]);
    expect(stops).toMatchObject([
      { pickup: [12.5, 3], delivery: [0, 0], windows: [[32400, 52200]], service: [90] },
    ]);
    expect(vehicles[0]).toMatchObject({ capacity: [800, 40], shift: [25200, 61200] });
  });

  test("says what it read, and what it did not apply", () => {
    const { warnings } = read(sheet("kg,window,Appointment,colour", "5,9-12,9:30,red"));
    expect(warnings).toContain('read "window" as the window');
    expect(warnings).toContain('"kg" has no capacity');
    expect(warnings).toContain('"Appointment" looks like a limit');
    expect(warnings).toContain('no rule in "colour"');
  });

  test("pairs a pickup with its delivery, whichever comes first", () => {
    const { pairs, stops } = read(sheet("type,shipment,kg", "D,x,", "P,x,4", "D,y,1"), { capacity: 9 });
    expect(pairs).toEqual([[1, 0]]);
    expect(stops.map(({ pickup, delivery }) => [...pickup, ...delivery])).toEqual([
      [0, 4],
      [4, 0],
      [0, 1],
    ]);
  });

  test("takes a depot that is no row", () => {
    const { stops, vehicles, places } = read("lat,lon\n50.1,1\n50.2,1\n", { depot: "50, 1" });
    expect([stops.length, vehicles[0].start, places.names[2]]).toEqual([2, 2, "Depot"]);
  });

  test("moves the small hours of a night shift to the next day", () => {
    const { stops, vehicles } = read(sheet("window", "1:00-2:00"), { shift: "22:00-6:00", break: "30@3:00" });
    expect([stops[0].windows, vehicles[0].breaks[0].windows]).toEqual([[[90000, 93600]], [[97200, 97200]]]);
  });

  test("with a fleet table, whose blanks the options fill", () => {
    const fleet =
      "name,count,max kg,start,end,shift,skills,max km,cost per km\nVan,2,600,,open,,Fridge,,0.5\nTruck,,,S0,,6-14,,80,2\n";
    const { vehicles, labels, stops } = read(sheet("kg,skills,driver", "", "1,fridge,van 2"), {
      fleet,
      capacity: 1000,
      shift: "8-17",
    });
    expect(labels.vehicles.map(({ name }) => name)).toEqual(["Van 1", "Van 2", "Truck"]);
    expect(vehicles[0]).toMatchObject({ capacity: [600], start: 0, end: -1, shift: [28800, 61200] });
    expect(vehicles[2]).toMatchObject({
      capacity: [1000],
      start: 1,
      end: 1,
      maxDistance: 80000,
      rates: { distance: 0.002 },
    });
    expect(vehicles.map(({ skills }) => stops[0].skills.every((skill) => skills.includes(skill)))).toEqual([
      false,
      true,
      false,
    ]);
  });

  test.each([
    [sheet("window", "2-4"), {}, 'line 3: window is "2-4"; expected clear times'],
    [sheet("earliest,latest", "0.375,0.5"), {}, 'line 3: earliest is "0.375"; expected a clear time'],
    [sheet("open,close", "9:00,5:00"), {}, "line 3: close is 5:00, before open, 9:00"],
    [sheet("kg", "-1"), { capacity: 5 }, 'line 3: kg is "-1"; expected a number of 0 or more'],
    [sheet("kg,boxes", "1,1"), { capacity: 5 }, 'has the loads "kg", "boxes"; name one'],
    [sheet("Weight (l)", "1"), { capacity: { kg: 5 } }, "has loads in l "],
    [sheet("kg", "1"), { capacity: { litres: 5 } }, 'has no column "litres"'],
    [sheet("type", "D", "Q"), {}, 'line 4: type is "Q"'],
    [sheet("priority", "3", "high"), {}, 'line 4: priority is "high"'],
    [sheet("shipment", "x", "x", "x"), {}, 'line 5: shipment "x" is on 3 rows'],
    [sheet("driver", "Cy"), { fleet: "name,count\nAnn,1\n" }, 'line 3: the vehicle is "Cy"'],
    [sheet("kg", "1"), { fleet: "name,start\nAnn,Mars\n" }, 'the fleet:2: start is "Mars"'],
    [sheet("type,shipment", "P,A1", "D,Al"), {}, 'line 4: shipment "Al" has no pickup, and "A1" no delivery'],
    ["name,lat,lon,kg\nA,50,1,5\nB,51,1,5\n", {}, 'its first row, "A", has a load'],
    ["name,x,y\nA,139.767,35.681\nB,139.622,35.466\n", {}, "look like degrees"],
    [sheet("kg", "1"), { shift: "9-5" }, '--shift is "9-5"'],
  ])("refuses fault %#", (text, options, message) => {
    expect(faultOf(text, options)).toContain(message);
  });
});

describe("benchmarks", () => {
  const vrplib = (more) =>
    `DIMENSION: 3\nEDGE_WEIGHT_TYPE: EUC_2D\nCAPACITY: 9\nNODE_COORD_SECTION\n1 0 0\n2 1 1\n3 2 2\nDEMAND_SECTION\n1 0\n2 4\n3 4\n${more}EOF\n`;
  const windows = "TIME_WINDOW_SECTION\n1 0 99\n2 0 99\n3 0 99\n";
  const solomon =
    "R1\n\nVEHICLE\nNUMBER CAPACITY\n 2 9\n\nCUSTOMER\nCUST NO. XCOORD.\n 0 0 0 0 0 99 0\n 1 1 1 4 0 99 1\n 2 2 2 4 0 99 1\n";
  const liLim = "2 9 1\n0 0 0 0 0 99 0 0 0\n1 1 1 4 0 99 1 0 2\n2 2 2 -4 0 99 1 1 0\n";

  test.each([
    [vrplib(""), {}, 5],
    [vrplib(windows), {}, 5.6],
    [vrplib(windows), { round: "exact" }, 5.656854],
    [vrplib("VEHICLES: 1\nVEHICLES_FIXED_COST_SECTION\n1 100\n"), { round: "nearest" }, 105],
    [solomon, {}, 5.656854],
    [liLim, {}, 5.656854],
  ])("rounds legs as is the custom, %#", async (text, options, cost) => {
    expect(await evaluatePlan(readInstance(text, options), "Route #1: 1 2\n")).toMatchObject({
      cost,
      violations: [],
      unserved: [],
    });
  });

  test.each([
    [vrplib("PRIZE_SECTION\n1 0\n"), {}, "PRIZE_SECTION is not supported"],
    [vrplib("SERVICE_TIME_SECTION\n1 0\n3 0\n"), {}, "has no line for number 2"],
    [vrplib(""), { vehicles: 2 }, "--vehicles, which is for a sheet"],
    [solomon.replace(" 4 0 99 1\n 2", " 4 0 99\n 2"), {}, "line 10: has 6 numbers; expected 7"],
    [liLim.replace("-4", "-3"), {}, "line 3: node 1 has no partner"],
  ])("refuses fault %#", (text, options, message) => {
    expect(faultOf(text, options)).toContain(message);
  });
});

test.each([
  [{ jobs: [{ id: 1, location: [1, 95] }] }, "expected [longitude, latitude]"],
  [{ jobs: [{ id: 1, location: [1, 50], delivery: [1] }] }, "has 1 numbers; expected 0"],
  [{ jobs: [{ id: 1, location: [1, 50], time_windows: [[9, 1]] }] }, "jobs.0.time_windows.0"],
  [{ jobs: [1, 1].map((id) => ({ id, location: [1, 50] })) }, "has job 1 twice"],
  [{ jobs: [{ id: 1, location_index: 1 }], matrix: [[0]] }, "location_index is 1; expected 0 to 0"],
])("refuses VROOM request %#", (request, message) => {
  expect(() => fromVroom({ vehicles: [{ id: 1, start: [1, 50], start_index: 0 }], ...request })).toThrow(
    message,
  );
});

test("warns of a VROOM limit under the wrong key", () => {
  const jobs = [{ id: 1, location: [1, 51], time_window: [0, 5], colour: "red" }];
  const { warnings } = read(JSON.stringify({ vehicles: [{ id: 1, start: [1, 50] }], jobs }));
  expect(warnings).toMatch(/^"time_window" looks like a limit[^\n]*$/);
});

test("a plan that is typed by hand may number its stops and list the depot", async () => {
  const instance = readInstance(sheet("Weight", "5 kg", "5 kg"), { capacity: 5, reload: 10 });
  const plan = "Van,Stop,Customer\nAnn,,Depot\nAnn,1,S1\nAnn,,depot\nAnn,2,S0\nAnn,,Depot\n";
  const { routes, violations, loads } = await evaluatePlan(instance, plan);
  expect(routes[0].steps.map(({ kind }) => kind)).toEqual(["start", "delivery", "reload", "delivery", "end"]);
  expect([violations, loads]).toEqual([[], ["Weight (kg)"]]);
});
