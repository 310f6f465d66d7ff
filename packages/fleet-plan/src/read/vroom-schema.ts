/** VROOM's request, as its API document has it. Keys that it does not name are ignored. */
import { quote } from "@karakuri/core";
import * as v from "valibot";

const GREATEST = 1e15;
const LIMIT_KEY = /window|^max|capacit|skill|amount|demand|^deliver|^pickup|^service|priorit|break/i;

const size = v.pipe(v.number(), v.minValue(0), v.maxValue(GREATEST));
const whole = v.pipe(v.number(), v.minValue(0), v.safeInteger());
const amounts = v.optional(v.array(size));
const skills = v.optional(v.array(whole), []);
const priority = v.optional(v.pipe(whole, v.maxValue(100)), 0);
const description = v.optional(v.string());
const index = v.optional(whole);
const location = v.optional(v.tuple([v.number(), v.number()]));
const window = v.pipe(
  v.strictTuple([size, size]),
  v.check(([open, close]) => open <= close, "a start and then an end"),
);
const windows = v.optional(v.pipe(v.array(window), v.minLength(1)));
const byType = v.optional(v.record(v.string(), size), {});
/** Its cells are checked as they are copied, which is many times quicker. */
const matrix = v.optional(v.array(v.custom<number[]>(Array.isArray, "an array")));

const taskFields = {
  id: whole,
  description,
  location,
  location_index: index,
  setup: v.optional(size, 0),
  service: v.optional(size, 0),
  setup_per_type: byType,
  service_per_type: byType,
  time_windows: windows,
};

const task = v.object(taskFields);

const vehicle = v.object({
  id: whole,
  profile: v.optional(v.string(), "car"),
  description,
  start: location,
  start_index: index,
  end: location,
  end_index: index,
  capacity: amounts,
  costs: v.optional(
    v.object({
      fixed: v.optional(size, 0),
      per_hour: v.optional(size, 3600),
      per_task_hour: v.optional(size, 0),
      per_km: v.optional(size, 0),
    }),
    {},
  ),
  skills,
  type: v.optional(v.string(), ""),
  time_window: v.optional(window),
  breaks: v.optional(
    v.array(
      v.object({
        id: whole,
        time_windows: windows,
        service: v.optional(size, 0),
        description,
        max_load: amounts,
      }),
    ),
    [],
  ),
  speed_factor: v.optional(v.pipe(v.number(), v.gtValue(0), v.maxValue(5)), 1),
  max_tasks: v.optional(whole),
  max_travel_time: v.optional(size),
  max_distance: v.optional(size),
  steps: v.optional(
    v.array(
      v.object({ type: v.picklist(["start", "job", "pickup", "delivery", "break", "end"]), id: index }),
    ),
    [],
  ),
});

const job = v.object({
  ...taskFields,
  amount: amounts,
  delivery: amounts,
  pickup: amounts,
  skills,
  priority,
});
const shipment = v.object({ pickup: task, delivery: task, amount: amounts, skills, priority });

export const requestSchema = v.object({
  vehicles: v.pipe(v.array(vehicle), v.minLength(1)),
  jobs: v.optional(v.array(job), []),
  shipments: v.optional(v.array(shipment), []),
  matrices: v.optional(
    v.record(v.string(), v.object({ durations: matrix, distances: matrix, costs: matrix })),
  ),
  matrix,
});

export type VroomRequest = v.InferOutput<typeof requestSchema>;
export type VroomVehicle = v.InferOutput<typeof vehicle>;
export type VroomTask = v.InferOutput<typeof task>;

/** A warning for each unknown key of a valid request that looks like a limit, such as a job's `time_window`. */
export function strayLimits(request: unknown): string[] {
  const { vehicles, jobs = [], shipments = [] } = request as v.InferInput<typeof requestSchema>;
  const kinds: [string, object[], object][] = [
    ["a vehicle", vehicles, vehicle.entries],
    ["a job", jobs, job.entries],
    ["a shipment", shipments, shipment.entries],
    ["a shipment's step", shipments.flatMap(({ pickup, delivery }) => [pickup, delivery]), task.entries],
  ];
  return kinds.flatMap(([kind, items, known]) =>
    [...new Set(items.flatMap(Object.keys))]
      .filter((key) => !Object.hasOwn(known, key) && LIMIT_KEY.test(key))
      .map(
        (key) => `${quote(key)} looks like a limit, but is no key of ${kind} in VROOM, and is not applied`,
      ),
  );
}
