// The fields that the `tour`, `fleet` and `matrix` records have when their costs came from a map.
import * as v from "valibot";

export type LonLat = [lon: number, lat: number];

type Optional<Value> = v.OptionalSchema<v.GenericSchema<Value>, undefined>;

const lineSchema = v.array(v.tuple([v.number(), v.number()]));

export const lineField: Optional<LonLat[]> = v.optional(
  v.pipe(
    lineSchema,
    v.description("With a map: the leg that leads here, as `[lon, lat]` along the streets."),
  ),
);

export const ferryField: Optional<boolean> = v.optional(
  v.pipe(v.boolean(), v.description("With a map: true if that leg takes a ferry.")),
);

const lines = (description: string): Optional<LonLat[][]> =>
  v.optional(v.pipe(v.array(lineSchema), v.description(description)));

const streetsSchema = v.object({
  major: lines("Main roads."),
  minor: lines("Other streets."),
  service: lines("Service roads and tracks."),
  path: lines("Ways for walkers and bikes."),
  ferry: lines("Ferry routes."),
  water: lines("Rivers and coasts."),
});

export type Streets = v.InferOutput<typeof streetsSchema>;

export const streetsField: Optional<Streets> = v.optional(
  v.pipe(streetsSchema, v.description("With a map: what is in view, as lines of `[lon, lat]`.")),
);

export const creditField: Optional<string> = v.optional(
  v.pipe(v.string(), v.description("The map's makers and licence, which anything made from this must show.")),
);
