import { type Mastering, masteringSchema } from "@karakuri/core/records/mastering";
import { showNumber } from "../../drawing/text.ts";
import { defineView } from "../../view.ts";
import { type Card, cardsHeight, drawCards, findingsOf } from "./cards.ts";
import { readingOf, showDb } from "./reading.ts";

function notesOf({ mode, gainDb, limitingDb, limitedShare, lost }: Mastering): string[] {
  const limiting = `, limited by up to ${showNumber(limitingDb, 1)} dB for ${showNumber(100 * limitedShare, 1)}% of the time`;
  return [
    mode === "copy" ? "samples kept" : `gain ${showDb(gainDb)} dB${mode === "limit" ? limiting : ""}`,
    ...(lost.length > 0 ? [`not kept: ${lost.join(", ")}`] : []),
  ];
}

function prepare(results: Mastering[]): Card[] {
  return results.map((result, i) => ({
    name: result.name ?? `${i + 1}`,
    meters: [
      { ...readingOf(result.before), label: "before" },
      { ...readingOf(result.after), label: "after" },
    ],
    pass: result.pass,
    target: result.targetLufs,
    notes: notesOf(result),
    ...findingsOf(result.checks, result.before),
  }));
}

export const masteringView = defineView({
  schema: masteringSchema,
  gathers: true,
  scrolls: true,
  prepare,
  caption: (cards) => ({
    title: "Before and after",
    facts: [
      ["recordings", cards.length],
      ["missed", cards.filter(({ pass }) => !pass).length || undefined],
    ],
  }),
  height: cardsHeight,
  draw: drawCards,
});
