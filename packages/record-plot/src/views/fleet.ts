import { counted } from "@karakuri/core";
import { type Fleet, fleetSchema } from "@karakuri/core/records/fleet";
import { asTable, type Table } from "../drawing/table.ts";
import { defineView } from "../view.ts";

function tableOf({ routes, unserved }: Fleet): Table {
  const served = routes.flatMap(({ vehicle, steps }) => steps.map(({ kind, name }) => [vehicle, kind, name]));
  const left = unserved.map(({ reason, name }) => ["Not served", reason, name]);
  return {
    columns: [{ heading: "Vehicle" }, { heading: "Step" }, { heading: "Place" }],
    rows: [...served, ...left].map((cells) => ({ cells })),
  };
}

export const fleetView = defineView({
  schema: fleetSchema,
  scrolls: true,
  prepare: ([fleet]): Fleet => fleet,
  caption: ({ routes }) => ({ title: counted(routes.length, "route"), facts: [] }),
  ...asTable(tableOf),
});
