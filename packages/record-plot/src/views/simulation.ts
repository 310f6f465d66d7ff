import { counted } from "@karakuri/core";
import { simulationSchema } from "@karakuri/core/records/simulation";
import { describeFault } from "@karakuri/nanobot";
import { asTable } from "../drawing/table.ts";
import { showNumber } from "../drawing/text.ts";
import { lenient, type RecordOf } from "../lenient.ts";
import { defineView, type Table } from "../view.ts";

const schema = lenient(simulationSchema, ["highSteps", "commands", "maxBots", "resolution"]);
type SimulationRecord = RecordOf<typeof schema>;

function tableOf(runs: SimulationRecord[]): Table {
  const figures = ["Energy", "Steps", "In High", "Most bots"].map((heading) => ({ heading, numeric: true }));
  return {
    columns: [{ heading: "Trace" }, ...figures, { heading: "Verdict" }],
    rows: runs.map(({ name, energy, exactEnergy, steps, highSteps, maxBots, valid, fault }, i) => ({
      cells: [
        name ?? `${i + 1}`,
        exactEnergy ?? showNumber(energy),
        ...[steps, highSteps, maxBots].map((count) => (count === undefined ? "" : showNumber(count))),
        fault ? describeFault(fault) : valid ? "valid" : "invalid",
      ],
      alert: !valid,
    })),
  };
}

export const simulationView = defineView({
  schema,
  gathers: true,
  prepare: (runs) => runs,
  caption: (runs) => ({
    title: counted(runs.length, "simulation"),
    facts: [
      ["valid", runs.filter(({ valid }) => valid).length],
      ["to watch one", "trace-sim --format replay"],
    ],
    alert: runs.length === 1 ? runs[0].fault && describeFault(runs[0].fault) : undefined,
  }),
  ...asTable(tableOf),
});
