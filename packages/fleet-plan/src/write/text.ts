import { alignColumns } from "@karakuri/core";
import type { Fleet, FleetRoute } from "@karakuri/core/records/fleet";
import { durationText, timeText } from "@karakuri/core/records/fleet-wording";
import { oneLine } from "@karakuri/places";
import { balanceText, isStop, loadsText, numbered, planFacts, routeFacts, windowsText } from "./steps.ts";

/** A plan for people to read, with no line end after the last line. */
export function toText(fleet: Fleet): string {
  const { name, estimated, credit, routes, unserved, violations = [] } = fleet;
  const heading = `${name ? `${name}: ` : ""}${planFacts(fleet).join(", ")}${estimated ? " (estimated)" : ""}`;
  const list = (title: string, items: string[]): string[] =>
    items.length > 0 ? ["", title, ...items.map((item) => `  ${item}`)] : [];
  return [
    heading,
    balanceText(fleet),
    ...routes.flatMap((route) =>
      list(`${route.vehicle}: ${routeFacts(route, fleet).join(", ")}`, stepLines(route, fleet)),
    ),
    ...list(
      "Not served",
      alignColumns(
        unserved.map(({ name, reason, detail }) => [name, reason, detail]),
        "l",
      ),
    ),
    ...list(
      "Broken limits",
      violations.map(({ detail }) => detail),
    ),
    ...(credit ? ["", credit] : []),
  ]
    .filter((line) => line !== undefined)
    .map((line) => oneLine(line).trimEnd())
    .join("\n");
}

function stepLines(route: FleetRoute, fleet: Fleet): string[] {
  const rows = numbered(route).map(({ step, number }) => {
    const { kind, name, arrival, wait, service } = step;
    const [unloaded, loaded] = [step.delivery, step.pickup].map((amounts) => loadsText(amounts, fleet));
    const notes = [
      kind === "break" ? durationText(service, fleet) : isStop(step) ? unloaded : kind,
      loaded || kind === "pickup" ? `pick up ${loaded}`.trim() : "",
      wait > 0 ? `wait ${durationText(wait, fleet)}` : "",
      step.ferry ? "by ferry" : "",
    ];
    return [
      String(number ?? ""),
      timeText(arrival, fleet),
      name,
      windowsText(step, fleet),
      notes.filter(Boolean).join(", "),
    ];
  });
  return alignColumns(rows, "rrl");
}
