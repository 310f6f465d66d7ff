import type { View } from "../view.ts";
import { chainView } from "./chain.ts";
import { commandView } from "./command.ts";
import { conversionView } from "./conversion.ts";
import { digView } from "./dig.ts";
import { fleetView } from "./fleet/fleet.ts";
import { jobView } from "./job.ts";
import { levelView } from "./level/level.ts";
import { masteringView } from "./level/mastering.ts";
import { matchView } from "./match.ts";
import { matrixView } from "./matrix.ts";
import { modelView } from "./model.ts";
import { playView } from "./play.ts";
import { posteriorView } from "./posterior.ts";
import { replayView } from "./replay.ts";
import { routingView } from "./routing.ts";
import { simulationView } from "./simulation.ts";
import { spectrumView } from "./spectrum.ts";
import { tourView } from "./tour.ts";
import { traceView } from "./trace.ts";
import { verdictView } from "./verdict.ts";

const ALL: View[] = [
  chainView,
  commandView,
  conversionView,
  digView,
  fleetView,
  jobView,
  levelView,
  masteringView,
  matchView,
  matrixView,
  modelView,
  playView,
  posteriorView,
  replayView,
  routingView,
  simulationView,
  spectrumView,
  tourView,
  traceView,
  verdictView,
];

/** Every view, by the type of its record. */
export const VIEWS: ReadonlyMap<string, View> = new Map(
  ALL.map((view) => [view.schema.entries.type.literal, view]),
);
