import type { Fields, Network } from "@karakuri/places";

/** A file that has all of these is a plan, as the `csv` format writes it. */
const SIGNATURE = ["vehicle", "step", "type", "arrival", "departure"];
/** What that format adds to a sheet, but for the vehicle and the type, which read back as rules. */
const FIGURES =
  /^(?:step|id|arrival|departure|unserved|(?:leg|wait|stay|distance)(?: \((?:min|km)\))?|on board: .*)$/;
const RENAMED = /^input_/;

function isPlanFigure(heading: string): boolean {
  return FIGURES.test(heading.toLowerCase());
}

/** A plan's own figures would be stale in the next one, so its rows keep only what their sheet had. */
export function withoutPlanFigures(network: Network): Network {
  const { properties } = network.places;
  if (!properties?.every((fields = {}) => SIGNATURE.every((field) => Object.hasOwn(fields, field))))
    return network;
  const ownFields = (fields: Fields = {}): Fields =>
    Object.fromEntries(
      Object.entries(fields)
        .filter(([field]) => !isPlanFigure(field))
        .map(([field, value]) => [
          isPlanFigure(field.replace(RENAMED, "")) ? field.replace(RENAMED, "") : field,
          value,
        ]),
    );
  return { ...network, places: { ...network.places, properties: properties.map(ownFields) } };
}
