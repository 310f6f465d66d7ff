import { COMMAND_NAMES, commandSchema } from "@karakuri/core/records/command";
import { barsHeight, drawBars } from "../drawing/bars.ts";
import { showNumber } from "../drawing/text.ts";
import { defineView } from "../view.ts";

/** How often each command occurs in a trace. */
export const commandView = defineView({
  schema: commandSchema,
  gathers: true,
  prepare(commands) {
    const counts = COMMAND_NAMES.map((name) => ({
      name,
      count: commands.filter(({ op }) => op === name).length,
    }));
    return {
      total: commands.length,
      counts: counts.filter(({ count }) => count > 0).sort((a, b) => b.count - a.count),
    };
  },
  caption: ({ total }) => ({ title: "Commands", facts: [["in all", total]] }),
  height: ({ counts }) => barsHeight(counts.length),
  draw: ({ total, counts }, canvas) =>
    drawBars(
      counts.map(({ name, count }) => ({
        name,
        share: count / total,
        value: showNumber(count),
        colour: canvas.theme.series[0],
      })),
      canvas,
    ),
});
