import {
  type Command,
  FLIP,
  fill,
  fission,
  fusionP,
  fusionS,
  gFill,
  gVoid,
  HALT,
  lMove,
  MAX_BOTS,
  sMove,
  TraceWriter,
  voidAt,
  WAIT,
} from "@karakuri/nanobot";
import type { Lattice } from "../space/lattice.ts";
import { type Action, groupByStep, type Timeline } from "./plan.ts";

interface Bot {
  /** Its number in the plan. */
  label: number;
  id: number;
  seeds: number[];
  command: Command;
}

/** Writes plans, one after another, as the bytes of a trace. */
export function encodePlans(lattice: Lattice, plans: readonly Timeline[]): Uint8Array {
  const encoder = new Encoder(lattice);
  for (const plan of plans) encoder.write(plan);
  return encoder.halt();
}

/** The start of a trace, which leaves one bot at the origin, in Low. */
export interface Opening {
  nbt: Uint8Array;
  botId: number;
}

export function encodeOpening(lattice: Lattice, plan: Timeline): Opening {
  const encoder = new Encoder(lattice);
  encoder.write(plan);
  return encoder.pause();
}

class Encoder {
  private readonly writer = new TraceWriter();
  /** By rising id. */
  private bots: Bot[] = [
    { label: 0, id: 1, seeds: Array.from({ length: MAX_BOTS - 1 }, (_, i) => i + 2), command: WAIT },
  ];
  private high = false;

  constructor(private readonly lattice: Lattice) {}

  write(plan: Timeline): void {
    const steps = groupByStep(plan.actions, plan.steps);
    const descendants = countDescendants(steps);
    const floating = new Set(plan.floating);
    this.bots[0].label = steps.find((actions) => actions.length > 0)?.[0].bot ?? 0;
    for (const [step, actions] of steps.entries()) {
      if (actions.length > 0) this.writeStep(actions, descendants, floating.has(step));
    }
  }

  halt(): Uint8Array {
    this.writer.push(HALT);
    return this.writer.bytes();
  }

  pause(): Opening {
    return { nbt: this.writer.bytes(), botId: this.bots[0].id };
  }

  private writeStep(actions: Action[], descendants: Map<number, number>, high: boolean): void {
    const { bots } = this;
    const next = [...bots];
    for (const bot of bots) bot.command = WAIT;
    for (const action of actions) {
      const bot = this.find(action.bot);
      if (action.kind === "split") next.push(this.split(bot, action, descendants.get(action.via) ?? 0));
      else if (action.kind === "merge") next.splice(next.indexOf(this.merge(bot, action)), 1);
      else bot.command = this.commandFor(action);
    }
    // A bot with nothing to do flips. If there is none, the flip takes a step of its own, on the safe side.
    const flips = high !== this.high;
    const idle = flips ? bots.find((bot) => bot.command === WAIT) : undefined;
    if (idle) idle.command = FLIP;
    if (flips && !idle && high) this.writeFlip();
    for (const bot of bots) this.writer.push(bot.command);
    this.bots = next.sort((a, b) => a.id - b.id);
    if (flips && !idle && !high) this.writeFlip();
    this.high = high;
  }

  private writeFlip(): void {
    for (let i = 0; i < this.bots.length; i++) this.writer.push(i === 0 ? FLIP : WAIT);
  }

  private find(label: number): Bot {
    const bot = this.bots.find((candidate) => candidate.label === label);
    if (!bot) throw new Error(`the plan gives work to bot ${label}, which does not exist`);
    return bot;
  }

  private split(parent: Bot, { from, via, to }: Action, seedCount: number): Bot {
    const [id, ...seeds] = parent.seeds.splice(0, seedCount + 1);
    parent.command = fission(...this.lattice.offset(from, to), seedCount);
    return { label: via, id, seeds, command: WAIT };
  }

  private merge(survivor: Bot, { from, via, to }: Action): Bot {
    const absorbed = this.find(via);
    survivor.seeds = [...survivor.seeds, absorbed.id, ...absorbed.seeds].sort((a, b) => a - b);
    survivor.command = fusionP(...this.lattice.offset(from, to));
    absorbed.command = fusionS(...this.lattice.offset(to, from));
    return absorbed;
  }

  private commandFor({ kind, from, via, to }: Action): Command {
    const first = this.lattice.offset(from, via);
    if (via === to) return (kind === "move" ? sMove : kind === "fill" ? fill : voidAt)(...first);
    return (kind === "move" ? lMove : kind === "fill" ? gFill : gVoid)(
      ...first,
      ...this.lattice.offset(via, to),
    );
  }
}

/** How many bots stem from each bot, and so how many seeds it must be given. */
function countDescendants(steps: Action[][]): Map<number, number> {
  const counts = new Map<number, number>();
  for (const actions of steps.toReversed()) {
    for (const { kind, bot, via } of actions) {
      if (kind === "split") counts.set(bot, (counts.get(bot) ?? 0) + 1 + (counts.get(via) ?? 0));
    }
  }
  return counts;
}
