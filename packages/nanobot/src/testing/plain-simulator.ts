// The rules once more, as plainly as they can be put and sharing no code with the simulator, to check it by.

export type Vector = number[];
export interface PlainCommand {
  op: string;
  args: number[];
}
interface PlainBot {
  id: number;
  at: Vector;
  seeds: number[];
}
export interface PlainState {
  resolution: number;
  full: Set<string>;
  bots: PlainBot[];
  high: boolean;
  energy: number;
}

export const plus = (a: Vector, b: Vector) => a.map((part, i) => part + b[i]);
export const minus = (a: Vector, b: Vector) => a.map((part, i) => part - b[i]);
const length = (a: Vector) => a.reduce((sum, part) => sum + Math.abs(part), 0);
const SIDES = [0, 1, 2].flatMap((axis) => [1, -1].map((sign) => [0, 0, 0].with(axis, sign)));

export function region(a: Vector, b: Vector) {
  const [xs, ys, zs] = a.map((part, i) =>
    Array.from({ length: Math.abs(part - b[i]) + 1 }, (_, k) => Math.min(part, b[i]) + k),
  );
  return xs.flatMap((x) => ys.flatMap((y) => zs.map((z) => `${x},${y},${z}`)));
}

export function groundedVoxels(full: Set<string>) {
  const reached = new Set([...full].filter((key) => key.split(",")[1] === "0"));
  for (const key of reached) {
    for (const side of SIDES) {
      const next = String(plus(key.split(",").map(Number), side));
      if (full.has(next)) reached.add(next);
    }
  }
  return reached;
}

export function startState(resolution: number, full: Set<string>): PlainState {
  const seeds = Array.from({ length: 39 }, (_, i) => i + 2);
  return { resolution, full, bots: [{ id: 1, at: [0, 0, 0], seeds }], high: false, energy: 0 };
}

interface Act extends PlainCommand {
  bot: PlainBot;
  near: Vector;
  /** The voxels that it fills, voids or flies through. */
  voxels: string[];
}

function actOf(bot: PlainBot, { op, args }: PlainCommand): Act {
  const near = args.length > 0 ? plus(bot.at, args.slice(0, 3)) : bot.at;
  const far = args.length === 6 ? plus(near, args.slice(3)) : near;
  const path = op.endsWith("Move") ? region(bot.at, near) : [];
  return { op, args, bot, near, voxels: op.startsWith("Fusion") ? [] : [...path, ...region(near, far)] };
}

const groupOf = (act: Act, acts: Act[]) =>
  acts.filter(({ op, voxels }) => op === act.op && String(voxels) === String(act.voxels));

function isAllowed(act: Act, acts: Act[], { resolution, full, high }: PlainState) {
  const { op, args, bot, near, voxels } = act;
  const parts = voxels.flatMap((key) => key.split(",").map(Number));
  if (parts.some((part) => part < 0 || part >= resolution)) return false;
  if (op === "Halt") return acts.length === 1 && length(bot.at) === 0 && !high;
  if (op.endsWith("Move")) return !voxels.some((key) => full.has(key));
  if (op === "Fission") return !full.has(String(near)) && bot.seeds.length > args[3];
  if (op.startsWith("Fusion")) {
    const other = acts.find((other) => String(other.bot.at) === String(near));
    return other?.op === (op === "FusionP" ? "FusionS" : "FusionP") && String(other.near) === String(bot.at);
  }
  if (!op.startsWith("G")) return true;
  const group = groupOf(act, acts);
  const corners = new Set(group.map((member) => String(member.near)));
  const needed = 2 ** args.slice(3).filter(Boolean).length;
  return group.length === needed && corners.size === needed && !voxels.includes(String(bot.at));
}

function apply({ op, args, bot, near, voxels }: Act, next: PlainState) {
  if (op === "Halt") next.bots = [];
  if (op === "Flip") next.high = !next.high;
  if (op.endsWith("Move")) {
    bot.at = op === "SMove" ? near : plus(near, args.slice(3));
    next.energy += 2 * length(args) + (op === "LMove" ? 4 : 0);
  }
  if (op === "Fission") {
    next.bots.push({ id: bot.seeds[0], at: near, seeds: bot.seeds.slice(1, args[3] + 1) });
    bot.seeds = bot.seeds.slice(args[3] + 1);
    next.energy += 24;
  }
  if (op === "FusionP") {
    const [other] = next.bots.splice(
      next.bots.findIndex(({ at }) => String(at) === String(near)),
      1,
    );
    bot.seeds = [...bot.seeds, other.id, ...other.seeds].sort((a, b) => a - b);
    next.energy -= 24;
  }
  for (const key of op.endsWith("Fill") ? voxels : []) {
    next.energy += next.full.has(key) ? 6 : 12;
    next.full.add(key);
  }
  for (const key of op.endsWith("Void") ? voxels : []) next.energy += next.full.delete(key) ? -12 : 3;
}

/** The state after a step, or undefined if a command is not allowed. It does not check groundedness. */
export function plainStep(state: PlainState, commands: PlainCommand[]) {
  const next = { ...state, full: new Set(state.full), bots: state.bots.map((bot) => ({ ...bot })) };
  const acts = next.bots.map((bot, i) => actOf(bot, commands[i]));
  if (!acts.every((act) => isAllowed(act, acts, state))) return undefined;
  const leaders = acts.filter((act) => !act.op.startsWith("G") || groupOf(act, acts)[0] === act);
  const volatile = acts.flatMap((act) => [
    ...new Set([String(act.bot.at), ...(leaders.includes(act) ? act.voxels : [])]),
  ]);
  if (new Set(volatile).size < volatile.length) return undefined;
  next.energy += (state.high ? 30 : 3) * state.resolution ** 3 + 20 * acts.length;
  for (const act of leaders) apply(act, next);
  next.bots.sort((a, b) => a.id - b.id);
  return next;
}
