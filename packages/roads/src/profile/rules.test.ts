import { expect, test } from "vitest";
import { nodeControl, RULE_KEYS, restrictionKind, wayKind, zoneBit } from "./rules.ts";
import { parseDuration, parseSpeed } from "./values.ts";

const travel = (profile, avoid = []) => ({ profile, avoid, speedFactor: 1 });

/** Keeps only the keys that the reader would pass on. */
const tagsOf = (text) =>
  Object.fromEntries(
    text
      .split(", ")
      .map((tag) => tag.split("="))
      .filter(([key]) => RULE_KEYS.has(key)),
  );

/** The country speed each way: 0 if closed, and negative if restricted. */
function speeds(text, profile, avoid) {
  const { forward, backward } = wayKind(tagsOf(text), travel(profile, avoid)) ?? {};
  return [forward, backward].map((passage) =>
    passage ? Math.round(passage.speeds[0]) * (passage.zones & zoneBit("restricted") ? -1 : 1) : 0,
  );
}

test.each([
  ["highway=residential", [35, 35], [17, 17], [5, 5]],
  ["highway=residential, oneway=yes", [35, 0], [17, 5], [5, 5]],
  ["highway=residential, oneway=-1", [0, 35], [5, 17], [5, 5]],
  ["highway=residential, oneway=reversible", [0, 0], [5, 5], [5, 5]],
  ["highway=residential, oneway=alternating", [35, 35], [17, 17], [5, 5]],
  ["highway=residential, oneway=yes, oneway:bicycle=no", [35, 0], [17, 17], [5, 5]],
  ["highway=residential, oneway=yes, cycleway:left=opposite_lane", [35, 0], [17, 17], [5, 5]],
  ["highway=residential, oneway:motor_vehicle=yes", [35, 0], [17, 17], [5, 5]],
  ["highway=residential, motor_vehicle:backward=no", [35, 0], [17, 17], [5, 5]],
  ["highway=secondary, junction=roundabout", [30, 0], [17, 5], [5, 5]],
  ["highway=motorway", [105, 0], [0, 0], [0, 0]],
  ["highway=motorway, oneway=no", [105, 105], [0, 0], [0, 0]],
  ["highway=trunk, motorroad=yes", [90, 90], [0, 0], [0, 0]],
  ["highway=primary, maxspeed=30 mph, maxspeed:backward=20", [48, 20], [17, 17], [5, 5]],
  ["highway=primary, maxspeed=DE:rural", [75, 75], [17, 17], [5, 5]],
  ["highway=tertiary, surface=gravel", [20, 20], [12, 12], [5, 5]],
  ["highway=residential, access=no", [0, 0], [0, 0], [0, 0]],
  ["highway=residential, access=no, motorcar=yes, foot=designated", [35, 35], [5, 5], [5, 5]],
  ["highway=residential, vehicle=no, bicycle=yes", [0, 0], [17, 17], [5, 5]],
  ["highway=residential, access=private", [-35, -35], [-17, -17], [-5, -5]],
  ["highway=residential, motor_vehicle=agricultural; delivery", [-35, -35], [17, 17], [5, 5]],
  ["highway=service, service=driveway", [-10, -10], [17, 17], [5, 5]],
  ["highway=footway, access=yes", [0, 0], [5, 5], [5, 5]],
  ["highway=pedestrian, motor_vehicle=delivery, bicycle=yes", [-15, -15], [12, 12], [5, 5]],
  ["highway=cycleway", [0, 0], [17, 17], [0, 0]],
  ["highway=steps, motor_vehicle=yes", [0, 0], [5, 5], [5, 5]],
  ["highway=path, sac_scale=alpine_hiking", [0, 0], [0, 0], [0, 0]],
  ["highway=construction, access=yes", [0, 0], [0, 0], [0, 0]],
  ["highway=constructor", [0, 0], [0, 0], [0, 0]],
  ["route=ferry", [20, 20], [20, 20], [20, 20]],
  ["route=ferry, foot=yes", [0, 0], [20, 20], [20, 20]],
  ["route=ferry, foot=yes, motorcar=yes, bicycle=no", [20, 20], [0, 0], [20, 20]],
])("%s", (text, ...expected) => {
  expect(["car", "bike", "foot"].map((profile) => speeds(text, profile))).toEqual(expected);
});

test.each([
  ["route=ferry", "ferry"],
  ["highway=motorway_link", "motorway"],
  ["highway=primary, toll=yes", "toll"],
  ["highway=primary, toll:motorcar=yes", "toll"],
])("%s is closed by avoiding %s", (text, avoided) => {
  expect(speeds(text, "car")).not.toEqual([0, 0]);
  expect(speeds(text, "car", [avoided])).toEqual([0, 0]);
});

test.each([
  ["barrier=bollard", "closed", "none"],
  ["barrier=bollard, motor_vehicle=yes", "none", "none"],
  ["barrier=bollard, bollard=rising", "gate", "none"],
  ["barrier=gate, locked=yes", "closed", "none"],
  ["barrier=gate, access=private", "restricted", "restricted"],
  ["barrier=gate, access=no, foot=yes", "closed", "none"],
  ["barrier=cattle_grid", "none", "none"],
  ["barrier=toll_booth, access=yes", "booth", "none"],
  ["barrier=fence", "closed", "closed"],
  ["highway=traffic_signals", "signals", "none"],
])("a node with %s", (text, ...expected) => {
  expect(["car", "foot"].map((profile) => nodeControl(tagsOf(text), travel(profile)))).toEqual(expected);
});

test.each([
  ["type=restriction, restriction=no_left_turn", "no", "no"],
  ["type=restriction, restriction=only_straight_on, except=psv;bicycle", "only", undefined],
  ["type=restriction, restriction:motorcar=no_u_turn", "no", undefined],
  ["type=restriction:bicycle, restriction=no_entry", undefined, "no"],
  ["type=restriction, restriction:hgv=no_left_turn", undefined, undefined],
  ["type=restriction, restriction=no_right_turn_on_red", undefined, undefined],
  ["type=restriction, restriction:conditional=no_left_turn @ (7:00-9:00)", undefined, undefined],
])("a relation with %s", (text, ...expected) => {
  expect(["car", "bike"].map((profile) => restrictionKind(tagsOf(text), travel(profile)))).toEqual(expected);
});

test("durations and speeds", () => {
  const durations = ["25", "0:25", "01:30:15", "PT1H5M", "0", "soon"];
  expect(durations.map((value) => parseDuration(value))).toEqual([
    1500,
    1500,
    5415,
    3900,
    undefined,
    undefined,
  ]);
  const limits = ["50", "50;30", "walk", "none", "0", "999"];
  expect(limits.map((value) => parseSpeed(value))).toEqual([50, 50, 7, undefined, undefined, 140]);
});
