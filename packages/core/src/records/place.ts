// The fields of a place, in any record that has places.
import * as v from "valibot";

export const number = (description: string): v.GenericSchema<number> =>
  v.pipe(v.number(), v.description(description));

export const placeFields = {
  id: number("The TSPLIB node, or the place's position in the input, from 1."),
  name: v.pipe(v.string(), v.description("The place's name; its id where it has none.")),
  lat: v.optional(number("Latitude in degrees, for places on Earth.")),
  lon: v.optional(number("Longitude in degrees, for places on Earth.")),
  x: v.optional(number("For points in a plane or in space. A place from a bare matrix has no position.")),
  y: v.optional(number("Goes with x, and points up.")),
  z: v.optional(number("For points in space.")),
};

export const propertiesField = v.optional(
  v.pipe(
    v.record(v.string(), v.unknown()),
    v.description("The input's other columns or GeoJSON properties."),
  ),
);
