/** Runs the peers on a benchmark. Each gives its plan in the `.sol` format. */
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { between } from "../../../packages/fleet-plan/src/metric.ts";
import type { Window } from "../../../packages/fleet-plan/src/problem.ts";
import { readInstance } from "../../../packages/fleet-plan/src/read/read.ts";
import { travelsOf } from "../../../packages/fleet-plan/src/travel.ts";
import { measure, peerCommand } from "../support/measure.ts";

/** VROOM's time grows with its fleet, so it gets only this many times the best known plan's routes. */
const SPARE_VEHICLES = 1.5;

export interface PeerRun {
  sol: string;
  cpuSeconds: number;
}

/** The same legs as a matrix of whole numbers, for one kind of vehicle. */
function vroomRequest(path: string, routes: number): object {
  const instance = readInstance(readFileSync(path, "utf8"));
  const { stops, vehicles } = instance.problem;
  const [{ time }] = travelsOf(instance, {}).travels;
  const whole = (value: number): number => Math.round(value * time.steps);
  const span = (window: Window): number[] | undefined =>
    window[1] < Infinity ? window.map(whole) : undefined;
  const places = Array.from({ length: time.size }, (_, place) => place);
  const [{ start, end, capacity, shift }] = vehicles;
  const count = Math.min(vehicles.length, Math.ceil(SPARE_VEHICLES * routes));
  return {
    vehicles: Array.from({ length: count }, (_, id) => ({
      id,
      start_index: start,
      end_index: end,
      capacity,
      time_window: span(shift),
    })),
    jobs: stops.map(({ place, delivery, service, windows: [window] }) => ({
      id: place,
      location_index: place,
      delivery,
      service: whole(service[0]),
      time_windows: span(window) && [span(window)],
    })),
    matrices: {
      car: { durations: places.map((from) => places.map((to) => whole(between(time, from, to)))) },
    },
  };
}

export async function runVroom(
  command: string,
  path: string,
  routes: number,
  folder: string,
): Promise<PeerRun> {
  const request = join(folder, "request.json");
  writeFileSync(request, JSON.stringify(vroomRequest(path, routes)));
  const { stdout, cpuSeconds } = await measure(peerCommand(command, "-t", "1", "-i", request));
  const reply: { routes: { steps: { job?: number }[] }[] } = JSON.parse(stdout);
  const lines = reply.routes.map(
    ({ steps }, i) => `Route #${i + 1}: ${steps.flatMap(({ job }) => job ?? []).join(" ")}`,
  );
  return { sol: lines.join("\n"), cpuSeconds };
}

export async function runHgs(
  command: string,
  path: string,
  seconds: number,
  folder: string,
): Promise<PeerRun> {
  const output = join(folder, "hgs.sol");
  const { cpuSeconds } = await measure(
    peerCommand(command, path, output, "-t", `${seconds}`, "-seed", "1", "-log", "0"),
  );
  return { sol: readFileSync(output, "utf8"), cpuSeconds };
}
