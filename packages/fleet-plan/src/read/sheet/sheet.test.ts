import { describe, expect, test } from "vitest";
import { readInstance } from "../read.ts";
import { headsVehicles } from "./fleet-table.ts";

function read(header, cells, options = {}) {
  const warnings = [];
  const rows = cells.split("/").map((row, i) => `S${i},50.${i + 1},1.5,${row}\n`);
  const { problem } = readInstance(`name,lat,lon,${header}\nDepot,50.5,1.5\n${rows.join("")}`, {
    ...options,
    onWarning: (message) => warnings.push(message),
  });
  return { ...problem, warnings: warnings.join("\n") };
}

const inHours = (times) => times.flat().map((time) => time / 3600);

describe("loads", () => {
  test.each([
    ["Weight", "12 kg/1.2 t/-", { kg: 800 }, [12, 1200, 0], 800],
    ["Weight (g)", "500/2kg", { kg: 800 }, [500, 2000], 800_000],
    ["Weight", "12 lb", { kg: 45.359237 }, [12], 100],
    ["Gewicht (kg)", "5", { t: 1.1 }, [5], 1100],
    ["Boxes", "1 box/2 boxes", 9, [1, 2], 9],
  ])("under %s, %s", (header, cells, capacity, amounts, most) => {
    const { stops, vehicles } = read(header, cells, { capacity });
    expect([stops.map(({ delivery }) => delivery[0]), vehicles[0].capacity]).toEqual([amounts, [most]]);
  });

  test.each([
    ["Weight", "12 kg/1 t/3", "expected a unit"],
    ["Weight (kg)", "3 m3", "expected an amount in kg"],
    ["Weight (tons)", "1", "has loads in tons"],
    ["Unit weight (kg)", "1", 'has no column "kg"'],
  ])("refuses %s, %s", (header, cells, message) => {
    expect(() => read(header, cells, { capacity: { kg: 800 } })).toThrow(message);
  });
});

describe("rules", () => {
  test.each([
    ["From,To", "9am,11.00am"],
    ["Delivery time", "between 9 and 11"],
    ["open,close,earliest,latest", "8:00,11:00,9:00,17:00"],
    ["window,opening hours", "9-12,8-11"],
  ])("a window under %s", (header, cells) => {
    expect(inHours(read(header, cells).stops[0].windows)).toEqual([9, 11]);
  });

  test.each(["11-12am", "9-12; 2:00-4:00"])("%s is unclear", (cell) => {
    expect(() => read("window", cell)).toThrow("expected clear times");
  });

  test("pickups under any heading, minutes and seconds, and marks for nothing", () => {
    const { stops } = read("Action,kg,service (mm:ss),skills,driver", "pickup,1,2:30,none,TBD/drop,1,-,-,-");
    expect(stops).toMatchObject([
      { pickup: [1], service: [150], skills: [] },
      { delivery: [1], service: [0], skills: [] },
    ]);
  });

  test.each([
    ["Notes", "before 10am only"],
    ["Zeitfenster", "9-12"],
    ["Status", "cancelled"],
    ["Cubic metres", "4"],
    ["Tail lift", "yes"],
  ])("warns of %s, %s", (header, cell) => {
    const { warnings } = read(header, cell, { fleet: "name,skills\nA,tail lift" });
    expect(warnings).toContain(`"${header}" looks like a limit`);
  });
});

describe("a fleet table", () => {
  const fleetOf = (fleet, options = {}) => read("Weight (kg)", "5", { fleet, ...options });

  test.each([
    "name,weight (kg),payload (kg)\nA,2500,800",
    "name,GVW kg,kg\nA,3500,800",
    "Reg,Payload (t)\nA,0.8",
    "name,Max load\nA,800 kg",
    "name,kg,available\nA,800,yes\nB,900,no\nNote: B is being mended",
  ])("has one van for 800 kg: %j", (fleet) => {
    expect(fleetOf(fleet).vehicles).toMatchObject([{ capacity: [800] }]);
  });

  test("is told from the sheet of stops in the same workbook", () => {
    const headers = ["name,lat,lon,kg,driver", "Depot,50.5,1.5", "name,kg", "name,lat,lon,shift"];
    expect(headers.map((text) => headsVehicles({ cells: text.split(","), line: 1 }))).toEqual([
      false,
      false,
      true,
      true,
    ]);
  });

  test("warns of a blank capacity", () => {
    expect(fleetOf("name,kg\nA,800\nB,").warnings).toContain('"B" has no "kg"');
  });

  test("takes the blank end of a shift from the options", () => {
    const { vehicles } = fleetOf("name,start,end\nA,9:00,\nB,,12:00", { shift: "8-17" });
    expect(inHours(vehicles.map(({ shift }) => shift))).toEqual([9, 17, 8, 12]);
  });

  test.each([
    ["name,max time\nA,480", "480 min"],
    ["name,start,end\nA,1,2", "a time such as 8:00"],
    ["name,shift,break\nA,8-17,30@1:00", "a break lies before the shift"],
  ])("refuses %j", (fleet, message) => expect(() => fleetOf(fleet)).toThrow(message));
});
