import type { Caption, Fact, View } from "../view.ts";
import { showNumber } from "./text.ts";

/** The facts that have a value, with each value as text. */
export function statedFacts(facts: Fact[]): [label: string, value: string][] {
  return facts.flatMap(([name, value]) =>
    value === undefined ? [] : [[name, typeof value === "number" ? showNumber(value) : value]],
  );
}

/** A path of more than 40 characters, and its last two parts. */
const LONG_PATH = /^(?=\S{41,}$).+(\/[^/]+\/[^/]+)$/;

/** A figure's caption. A long path in its title loses its start, since the end is what tells files apart. */
export function captionOf(view: View, subject: unknown): Caption {
  const caption = view.caption(subject);
  return { ...caption, title: caption.title.replace(LONG_PATH, "…$1") };
}
