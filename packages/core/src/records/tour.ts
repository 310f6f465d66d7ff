import * as v from "valibot";
import { nameField, stoppedField } from "../record.ts";
import { number, placeFields, propertiesField } from "./place.ts";
import { creditField, ferryField, lineField, streetsField } from "./streets.ts";

const stopSchema = v.object({
  ...placeFields,
  leg: number("The cost from the stop before. The first stop has the way home, or 0 on an open path."),
  metres: v.optional(number("The length of that leg, where `leg` is a time and the length is known.")),
  ferry: ferryField,
  line: lineField,
  properties: propertiesField,
});

export const tourSchema = v.pipe(
  v.object({
    type: v.literal("tour"),
    name: nameField,
    length: number("The sum of the legs."),
    unit: v.pipe(
      v.picklist(["m", "s", "cost"]),
      v.description("Metres, seconds, or whatever the input's coordinates or matrix count in."),
    ),
    metres: v.optional(number("The distance travelled, where `length` is a time and the distance is known.")),
    bound: v.optional(number("No tour on the same terms has a smaller `length` than this.")),
    closed: v.pipe(v.boolean(), v.description("Whether the last stop leads back to the first.")),
    stopped: v.optional(stoppedField),
    stops: v.pipe(v.array(stopSchema), v.description("In visiting order. The first is not repeated.")),
    credit: creditField,
    streets: streetsField,
  }),
  v.description("An order in which to visit places. One that was only measured has no `stopped`."),
);

export type Tour = v.InferOutput<typeof tourSchema>;
export type Stop = Tour["stops"][number];
