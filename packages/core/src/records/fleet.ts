import * as v from "valibot";
import { nameField, stoppedField } from "../record.ts";
import { number, placeFields, propertiesField } from "./place.ts";
import { creditField, ferryField, lineField, streetsField } from "./streets.ts";

const text = (description: string): v.GenericSchema<string> => v.pipe(v.string(), v.description(description));

const amounts = (description: string): v.GenericSchema<number[]> =>
  v.pipe(v.array(v.number()), v.description(description));

const spanSchema = v.tuple([v.number(), v.nullable(v.number())]);

const totals = {
  cost: number("In the plan's `unit`."),
  distance: v.optional(
    number("Metres, or a benchmark's own units. Left out where the input has only times."),
  ),
  driving: number("The time on the road."),
  duration: number("The time on duty: driving, waiting, service and breaks."),
};

const stopFields = {
  ...placeFields,
  id: number("The input's own id, or else the place's position in the input, from 1."),
  windows: v.optional(
    v.pipe(v.array(spanSchema), v.description("As `[open, close]`, with null for no closing time.")),
  ),
  delivery: v.optional(amounts("What is unloaded here, in the order of `loads`.")),
  pickup: v.optional(amounts("What is loaded here.")),
  shipment: v.optional(text("What the two stops of a pair share.")),
  priority: v.optional(number("Left out where it is 0.")),
  properties: propertiesField,
};

const stepSchema = v.object({
  kind: v.picklist(["start", "delivery", "pickup", "break", "reload", "end"]),
  ...stopFields,
  arrival: number("The time at which the vehicle gets here."),
  wait: number("From then until the work begins."),
  service: number("The length of the work, break or reload."),
  setup: v.optional(number("The part of `service` that is VROOM's setup.")),
  departure: number("The sum of the three."),
  load: amounts("What is on board afterwards."),
  leg: number("The driving time from the step before. A break, which has no position, may cut a leg in two."),
  distance: v.optional(number("The distance from the step before.")),
  ferry: ferryField,
  line: lineField,
});

const routeSchema = v.object({
  vehicle: text("The vehicle's name."),
  id: number("The input's own id, or else its position in the fleet, from 1."),
  ...totals,
  capacity: v.pipe(v.array(v.nullable(v.number())), v.description("For each load; null for no limit.")),
  shift: v.optional(v.pipe(spanSchema, v.description("As `[start, end]`."))),
  steps: v.pipe(v.array(stepSchema), v.description("From `start` to `end`. An open route has no `end`.")),
});

const unservedSchema = v.object({
  kind: v.picklist(["delivery", "pickup"]),
  ...stopFields,
  reason: v.pipe(
    v.picklist(["skills", "capacity", "window", "shift", "unreachable", "no-room", "omitted"]),
    v.description("`omitted` is for a stop that an evaluated plan leaves out."),
  ),
  certain: v.pipe(v.boolean(), v.description("Whether no vehicle could serve it even with no other stop.")),
  detail: text("The reason in words and figures."),
});

const violationSchema = v.object({
  limit: text("`capacity`, `window`, `shift`, `hours`, `skills`, `break`, `pair` and so on."),
  vehicle: text("The vehicle's name."),
  id: v.optional(number("The stop at fault, if there is one.")),
  detail: text("The fault in words and figures."),
});

const balanceSchema = v.object({
  by: v.picklist(["hours", "stops", "load"]),
  largest: number("The largest share: a duration, a count of stops, or an amount of the first load."),
  unbalancedLargest: number("That of the best plan found without balancing."),
  unbalancedCost: number("That plan's cost."),
});

export const fleetSchema = v.pipe(
  v.object({
    type: v.literal("fleet"),
    name: nameField,
    ...totals,
    unit: v.pipe(
      v.picklist(["s", "m", "cost"]),
      v.description("Seconds, metres, or whatever the vehicles' costs or a benchmark count in."),
    ),
    clock: v.pipe(
      v.picklist(["day", "unix", "none"]),
      v.description("Times are seconds from midnight, seconds from 1970, or a benchmark's own units."),
    ),
    estimated: v.pipe(v.boolean(), v.description("Whether driving times rest on a guessed speed.")),
    stopped: v.optional(stoppedField),
    loads: v.pipe(v.array(v.string()), v.description("The name of each kind of load.")),
    balance: v.optional(v.pipe(balanceSchema, v.description("With `--balance`: what the evenness cost."))),
    violations: v.optional(
      v.pipe(v.array(violationSchema), v.description("With `--evaluate`: broken limits.")),
    ),
    unserved: v.array(unservedSchema),
    routes: v.pipe(v.array(routeSchema), v.description("One for each vehicle that is used.")),
    credit: creditField,
    streets: streetsField,
  }),
  v.description(
    "Stops shared among vehicles, with their times. A plan that was only evaluated has no `stopped`.",
  ),
);

export type Fleet = v.InferOutput<typeof fleetSchema>;
export type FleetRoute = Fleet["routes"][number];
export type FleetStep = FleetRoute["steps"][number];
export type Unserved = Fleet["unserved"][number];
