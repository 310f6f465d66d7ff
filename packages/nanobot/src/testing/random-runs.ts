import {
  groundedVoxels,
  minus,
  type PlainCommand,
  type PlainState,
  plainStep,
  plus,
  region,
  startState,
} from "./plain-simulator.ts";

/** A whole number from 0 to below the limit. */
export type Draw = (limit: number) => number;

const NEAR = region([-1, -1, -1], [1, 1, 1])
  .map((key) => key.split(",").map(Number))
  .filter((offset) => [1, 2].includes(offset.filter(Boolean).length));
const isNear = (offset: number[]) => NEAR.some((near) => String(near) === String(offset));
const pick = <Item>(items: Item[], draw: Draw) => items[draw(items.length)];

function soloCommand(state: PlainState, turn: number, draw: Draw): PlainCommand {
  const leg = () => [0, 0, 0].with(draw(3), pick([-2, -1, 1, 1, 2], draw));
  const op = pick(["SMove", "SMove", "LMove", "Fill", "Void", "Fission", "Fission", "Flip"], draw);
  if (op === "Flip") return { op: draw(4) === 0 ? op : "Wait", args: [] };
  if (op.endsWith("Move")) return { op, args: op === "SMove" ? leg() : [...leg(), ...leg()] };
  return {
    op,
    args: [...pick(NEAR, draw), ...(op === "Fission" ? [state.bots[turn].seeds.length >> 1] : [])],
  };
}

/** Gives a free bot to each corner of a random box that has one near. */
function addGroup(commands: PlainCommand[], { bots }: PlainState, draw: Draw) {
  const op = pick(["GFill", "GVoid"], draw);
  const a = plus(pick(bots, draw).at, pick(NEAR, draw));
  const b = plus(
    a,
    [0, 0, 0].map(() => pick([0, 0, -1, 1, -2, 2], draw)),
  );
  const corners = new Set(
    [0, 1, 2, 3, 4, 5, 6, 7].map((bits) => String(a.map((part, i) => ((bits >> i) & 1 ? b[i] : part)))),
  );
  for (const key of corners.size > 1 ? corners : []) {
    const corner = key.split(",").map(Number);
    const turn = bots.findIndex(({ at }, i) => commands[i].op === "Wait" && isNear(minus(corner, at)));
    if (turn < 0) continue;
    commands[turn] = {
      op,
      args: [...minus(corner, bots[turn].at), ...minus(minus(plus(a, b), corner), corner)],
    };
  }
}

function addFusion(commands: PlainCommand[], { bots }: PlainState, draw: Draw) {
  const [p, s] = [draw(bots.length), draw(bots.length)];
  if (!isNear(minus(bots[s].at, bots[p].at))) return;
  commands[p] = { op: "FusionP", args: minus(bots[s].at, bots[p].at) };
  commands[s] = { op: "FusionS", args: minus(bots[p].at, bots[s].at) };
}

function randomStep(state: PlainState, draw: Draw) {
  const commands: PlainCommand[] = state.bots.map(() => ({ op: "Wait", args: [] }));
  if (draw(2) === 0) addGroup(commands, state, draw);
  if (draw(4) === 0) addFusion(commands, state, draw);
  for (let left = draw(3); left > 0; left--) {
    const turn = draw(commands.length);
    commands[turn] = soloCommand(state, turn, draw);
  }
  return commands;
}

/**
 * Tries random steps in a small crowded cube, and goes on from those that keep the rules. Yields each try:
 * the commands up to it and with it, the state after the last step that completed, and how the try ended.
 */
export function* randomTries(resolution: number, source: Set<string>, count: number, draw: Draw) {
  let state = startState(resolution, source);
  let kept: PlainCommand[] = [];
  let steps = 0;
  for (let i = 0; i < count; i++) {
    const step = randomStep(state, draw);
    const next = plainStep(state, step);
    const floats = next && !next.high && groundedVoxels(next.full).size < next.full.size;
    const commands = [...kept, ...step];
    const ending = !next ? "refused" : floats ? "ungrounded" : "kept";
    yield { commands, step, state: next ?? state, steps: next ? steps + 1 : steps, ending };
    if (next && !floats) [state, kept, steps] = [next, commands, steps + 1];
  }
}
