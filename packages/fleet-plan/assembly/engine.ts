// The search's inner loops and the scheduler. `src/engine/engine.ts` is the only caller.
import { List } from "./problem/list";
import { Node } from "./problem/node";
import { kindOf, locate, stops } from "./problem/problem";
import { readInteger } from "./problem/tape";
import { visits, writeTiming } from "./routes/scheduler";
import { newReload } from "./routes/solution";

export { beginStint, endStint, fit, takeSteps, workDone } from "./moves/anneal";
export { remoteness } from "./moves/order";
export { seed } from "./moves/random";
export { writeSavingsRoutes } from "./moves/savings";
export { findNeighbours } from "./problem/neighbours";
export { allocateMatrix, readProblem } from "./problem/problem";
export { outputAddress, outputLength, prepareInput } from "./problem/tape";

const reloads = new List<Node>();

/** Times the input's vehicle and visits, which need keep no limit. */
export function timeRoute(): void {
  const kind = kindOf.at(readInteger());
  let used = 0;
  visits.length = 0;
  for (let count = readInteger(); count > 0; count--) {
    const visit = readInteger();
    if (visit >= 0) visits.push(stops.at(visit));
    else {
      if (used === reloads.length) reloads.push(newReload(~visit));
      locate(reloads.at(used), ~visit);
      visits.push(reloads.at(used++));
    }
  }
  writeTiming(kind);
}
