import { expect, test } from "vitest";
import { Checker } from "./check.ts";
import { Engine } from "./engine/engine.ts";
import { Model } from "./engine/model.ts";
import { matrixMetric } from "./metric.ts";
import { reloadAt, stopWith, vehicleWith } from "./problem.ts";
import { Scheduler } from "./schedule.ts";

const metric = matrixMetric(Float64Array.of(0, 10, 10, 10, 0, 10, 10, 10, 0));

function problemWith({ vehicle = {}, stop = {}, pairs = [], time = metric }) {
  const stops = [stopWith(1, { place: 1, delivery: [2], ...stop }), stopWith(1, { place: 2, delivery: [2] })];
  const vehicles = [vehicleWith(1, { start: 0, end: 0, ...vehicle })];
  return { dimensions: 1, stops, pairs, vehicles, travels: [{ time, distance: metric }] };
}

/** The limits broken by a timetable that was made with none in mind. */
function broken(limits, visits = [0, 1], spoil = () => {}) {
  const timetable = new Scheduler(new Engine(new Model(problemWith({}), false))).timetable({
    vehicle: 0,
    visits,
  });
  spoil(timetable.steps);
  return new Checker(problemWith(limits)).violationsOf([timetable]).map(({ limit }) => limit);
}

test("a route that just keeps every limit passes", () => {
  const vehicle = {
    capacity: [4],
    shift: [0, 30],
    maxDuration: 30,
    maxDriving: 30,
    maxDistance: 30,
    maxStops: 2,
  };
  expect(broken({ vehicle, stop: { windows: [[10, 10]] } })).toEqual([]);
});

test.each([
  ["capacity", { vehicle: { capacity: [3.9] } }],
  ["shift", { vehicle: { shift: [0, 29] } }],
  ["hours", { vehicle: { maxDuration: 29 } }],
  ["driving", { vehicle: { maxDriving: 29 } }],
  ["distance", { vehicle: { maxDistance: 29 } }],
  ["stops", { vehicle: { maxStops: 1 } }],
  ["break", { vehicle: { breaks: [{ duration: 1, windows: [[29, 40]], onlyOnDuty: true }] } }],
  [
    "window",
    {
      stop: {
        windows: [
          [0, 9],
          [11, 20],
        ],
      },
    },
  ],
  ["release", { stop: { release: 1 } }],
  ["skills", { stop: { skills: [1] } }],
  ["pair", { pairs: [[1, 0]] }],
  ["unreachable", { time: matrixMetric(metric.matrix.with(1, Infinity)) }],
  ["reload", {}, [0, reloadAt(0), 1]],
  ["repeat", {}, [0, 1, 0]],
])("finds a broken limit of %s", (limit, limits, visits) => {
  expect(broken(limits, visits)).toContain(limit);
});

test.each(["driving", "arrival", "service", "setup"])("does not trust a timetable's %s", (field) => {
  expect(broken({}, [0, 1], (steps) => steps[1][field]--)).toContain("arithmetic");
});
