import * as v from "valibot";
import { nameField, stoppedField } from "../record.ts";
import { creditField, ferryField, lineField, streetsField } from "./streets.ts";

const number = (description: string): v.GenericSchema<number> =>
  v.pipe(v.number(), v.description(description));

const stopSchema = v.object({
  id: number("The TSPLIB node, or the place's position in the input, from 1."),
  name: v.pipe(v.string(), v.description("The place's name; its id where it has none.")),
  lat: v.optional(number("Latitude in degrees, for places on Earth.")),
  lon: v.optional(number("Longitude in degrees, for places on Earth.")),
  x: v.optional(number("For points in a plane or in space. A stop from a bare matrix has no position.")),
  y: v.optional(number("Goes with x, and points up.")),
  z: v.optional(number("For points in space.")),
  leg: number("The cost from the stop before. The first stop has the way home, or 0 on an open path."),
  metres: v.optional(number("The length of that leg, where `leg` is a time and the length is known.")),
  ferry: ferryField,
  line: lineField,
  properties: v.optional(
    v.pipe(
      v.record(v.string(), v.unknown()),
      v.description("The input's other columns or GeoJSON properties."),
    ),
  ),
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
