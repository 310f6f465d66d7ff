import * as v from "valibot";
import { nameField } from "../record.ts";
import { placeFields, propertiesField } from "./place.ts";
import { creditField } from "./streets.ts";

const rows = (description: string): v.GenericSchema<(number | null)[][]> =>
  v.pipe(v.array(v.array(v.nullable(v.number()))), v.description(description));

export const matrixSchema = v.pipe(
  v.object({
    type: v.literal("matrix"),
    name: nameField,
    profile: v.optional(
      v.pipe(v.string(), v.description("How the places are reached: `car`, `bike` or `foot`.")),
    ),
    credit: creditField,
    places: v.pipe(
      v.array(
        v.object({
          ...placeFields,
          ferry: v.optional(
            v.pipe(v.boolean(), v.description("True if the way here from the first place takes a ferry.")),
          ),
          properties: propertiesField,
        }),
      ),
      v.description("In the order of the rows, and of the columns."),
    ),
    seconds: rows("`seconds[from][to]` is the time, or null where there is no way."),
    metres: rows("The lengths of the same routes."),
  }),
  v.description("The time and the distance from each place to each other."),
);

export type MatrixRecord = v.InferOutput<typeof matrixSchema>;
