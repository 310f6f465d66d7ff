import { InputError } from "@karakuri/core";
import type { Fleet } from "@karakuri/core/records/fleet";
import type { Instance } from "../instance.ts";
import { kindsOf } from "../problem.ts";
import { isStop } from "./steps.ts";

export function checkHasNodes({ format }: Instance): void {
  if (format === "vroom")
    throw new InputError("is a VROOM request, whose tasks have no node numbers for the sol format");
}

/** CVRPLIB's solution format, with nodes counted from 0. In a mixed fleet, route k is vehicle k's, as in PyVRP. */
export function toSol({ routes, cost }: Fleet, instance: Instance): string {
  checkHasNodes(instance);
  const byVehicle = new Map(routes.map((route) => [route.id, route]));
  const isMixed = kindsOf(instance.problem.vehicles).length > 1;
  const lines = (isMixed ? instance.vehicles.map(({ id }) => byVehicle.get(id)) : routes).map((route, i) => {
    const visits = route?.steps.filter((step) => isStop(step) || step.kind === "reload") ?? [];
    return [`Route #${i + 1}:`, ...visits.map(({ id }) => id - instance.firstPlaceId)].join(" ");
  });
  return `${[...lines, `Cost ${cost}`].join("\n")}\n`;
}
