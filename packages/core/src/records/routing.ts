import * as v from "valibot";
import { nameField, stoppedField } from "../record.ts";
import { modelSchema } from "./model.ts";

const whole = v.pipe(v.number(), v.integer(), v.minValue(0));
const positive = v.pipe(whole, v.minValue(1));
const integer = v.pipe(v.number(), v.integer());
const cell = v.strictTuple([integer, integer, integer]);

const pairEntries = {
  pair: v.pipe(positive, v.description("The pair's position in the input, from 1.")),
  name: v.optional(v.pipe(v.string(), v.description("The cable's name, where it has one."))),
  properties: v.optional(
    v.pipe(v.record(v.string(), v.string()), v.description("The input's other columns.")),
  ),
};

const optionalLength = (description: string): v.OptionalSchema<v.GenericSchema<number>, undefined> =>
  v.optional(v.pipe(v.number(), v.minValue(0), v.description(description)));

const routeSchema = v.object({
  ...pairEntries,
  length: v.optional(
    v.pipe(
      v.number(),
      v.description("That of its `points`, or else its steps times any `scale`. Always written."),
    ),
  ),
  cutLength: optionalLength("Its length with `--slack`."),
  bends: v.optional(v.pipe(whole, v.description("Its corners and arcs. Always written."))),
  diameter: optionalLength("The cable's, where it has one."),
  bendRadius: optionalLength("The tightest that the cable may bend, where that is given."),
  points: v.optional(
    v.pipe(
      v.array(v.strictTuple([v.number(), v.number(), v.number()])),
      v.description(
        "Off a grid: its centre line, in the part's units and axes. Its `cells` then only picture it.",
      ),
    ),
  ),
  cells: v.pipe(v.array(cell), v.description("Its cells as [x, y, z], from 0, both terminals included.")),
});

const unroutedSchema = v.object({
  ...pairEntries,
  from: v.pipe(cell, v.description("The cell of its start, which may lie outside the grid.")),
  to: v.pipe(cell, v.description("The cell of its end, which may lie outside the grid.")),
  reason: v.pipe(v.string(), v.description("Why it has no route.")),
});

const { scale, origin, up } = modelSchema.entries;

export const routingSchema = v.pipe(
  v.object({
    type: v.literal("routing"),
    name: nameField,
    kind: v.pipe(
      v.picklist(["pairs", "maze", "numberlink", "cables"]),
      v.description("The kind of problem. In Numberlink z is the layer less 1; otherwise y is up."),
    ),
    size: v.pipe(v.strictTuple([positive, positive, positive]), v.description("The grid's sides, in cells.")),
    pairs: v.pipe(whole, v.description("The number of pairs in the problem.")),
    score: v.pipe(whole, v.description("The number of pairs connected; 0 for an invalid answer.")),
    bound: v.pipe(whole, v.description("A score that no answer can beat.")),
    length: v.pipe(v.number(), v.description("The routes' lengths, summed.")),
    bends: v.pipe(whole, v.description("The routes' bends, summed.")),
    cost: v.optional(
      v.pipe(v.number(), v.description("Numberlink's 2018 cost: cells + bends + parallel cells / 3.")),
    ),
    stopped: v.optional(stoppedField),
    valid: v.optional(v.pipe(v.boolean(), v.description("Whether a checked answer keeps every rule."))),
    fault: v.optional(v.pipe(v.string(), v.description("The first rule that a checked answer breaks."))),
    scale,
    origin,
    up,
    unrouted: v.optional(
      v.pipe(
        v.array(unroutedSchema),
        v.description("The pairs left over: for cables, and where all are required."),
      ),
    ),
    routes: v.pipe(v.array(routeSchema), v.description("The routes, in the order of their pairs.")),
    walls: v.optional(
      v.pipe(
        v.array(v.strictTuple([whole, whole, whole, positive])),
        v.description("The walls, as [x, y, z, length] along z."),
      ),
    ),
  }),
  v.description("Routes through a grid or round a part, of which no two meet."),
);

export type Routing = v.InferOutput<typeof routingSchema>;
export type Route = Routing["routes"][number];
export type Unrouted = NonNullable<Routing["unrouted"]>[number];
