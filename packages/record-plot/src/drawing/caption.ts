import type { Fact } from "../view.ts";
import { showNumber } from "./text.ts";

/** The facts that have a value, with each value as text. */
export function statedFacts(facts: Fact[]): [label: string, value: string][] {
  return facts.flatMap(([name, value]) =>
    value === undefined ? [] : [[name, typeof value === "number" ? showNumber(value) : value]],
  );
}
