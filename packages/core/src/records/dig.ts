import * as v from "valibot";
import { nameField, stoppedField } from "../record.ts";

const count = v.pipe(v.number(), v.integer(), v.minValue(0));
const rows = v.array(v.array(count));
const x = v.pipe(count, v.description("The column, from 0 at the left."));
const y = v.pipe(count, v.description("The row, from 0 at the top."));

const toolSchema = v.object({
  name: v.string(),
  cost: v.pipe(count, v.description("The hit points that one hit takes.")),
  pattern: v.pipe(
    rows,
    v.description("The depth it removes, as rows from the top, centred on the cell hit."),
  ),
});

const hitSchema = v.object({ tool: v.pipe(v.string(), v.description("The name of one of `tools`.")), x, y });

export const digSchema = v.object({
  type: v.literal("dig"),
  name: nameField,
  goal: v.pipe(
    v.picklist(["cost", "hits"]),
    v.description("What the plan keeps least, once it has found all that it can."),
  ),
  budget: v.optional(v.pipe(count, v.description("The most that the plan may cost."))),
  cost: v.pipe(count, v.description("The hit points that the plan takes.")),
  found: v.pipe(
    count,
    v.description("Placements with a cell that shows or, with `expose`, cells laid bare."),
  ),
  total: v.pipe(count, v.description("Placements of an item in the wall or, with `expose`, its cells.")),
  stopped: stoppedField,
  hits: v.pipe(v.array(hitSchema), v.description("The plan. Any order leaves the same wall.")),
  wall: v.pipe(rows, v.description("The depths before the hits, as rows from the top.")),
  after: v.pipe(rows, v.description("The depths after the hits.")),
  reveal: v.pipe(count, v.description("A cell shows what lies under it at this depth or less.")),
  tools: v.array(toolSchema),
  items: v.optional(
    v.pipe(v.array(rows), v.description("The shapes sought, as rows of 1 (item) and 0 (gap).")),
  ),
  expose: v.optional(
    v.pipe(v.array(v.object({ x, y })), v.description("The cells to lay bare, in place of `items`.")),
  ),
});

/** A plan of hits on a wall. */
export type Dig = v.InferOutput<typeof digSchema>;
export type DigTool = Dig["tools"][number];
export type Hit = Dig["hits"][number];
