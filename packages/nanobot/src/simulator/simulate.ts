import { InputError } from "@karakuri/core";
import { COMMAND_NAMES } from "@karakuri/core/records/command";
import type { Fault, SimulationRecord } from "@karakuri/core/records/simulation";
import { finish, type Steps } from "@karakuri/runtime";
import { emptyGrid, type Grid, isFull, showPoint } from "@karakuri/voxel";
import { Op, opOf, sizeOf } from "../command.ts";
import { commandAt, explainUndecodable, UNDECODABLE } from "../nbt.ts";
import { formatCommand } from "../text.ts";
import type { Trace } from "../trace.ts";
import { type Bot, Violation } from "./bot.ts";
import { totalEnergy } from "./energy.ts";
import { Referee } from "./referee.ts";
import { Swarm } from "./swarm.ts";

export const MAX_BOTS = 40;
const MAX_LIGHTNING_BOTS = 20;
/** Few, since one command may change 30,000 voxels. */
const BYTES_BETWEEN_PAUSES = 2048;

export interface SimulateOptions {
  /** The lightning round's rules: 20 bots, and no Void, GFill or GVoid. */
  lightning?: boolean;
  /** Sees each step's bots and commands, once they are checked and before they take effect. */
  onStep?: (bots: readonly Bot[]) => void;
}

export type Outcome = Omit<SimulationRecord, "type" | "name">;

/** Runs a trace under the exact rules. Throws only if it has no model, or two that differ in size. */
export function simulate(trace: Trace, options: SimulateOptions = {}): Outcome {
  return finish(simulateInSteps(trace, options));
}

export function* simulateInSteps(trace: Trace, options: SimulateOptions = {}): Steps<Outcome> {
  const { source, target } = trace;
  const resolution = source?.resolution ?? target?.resolution;
  if (resolution === undefined) throw new InputError("the trace has no model; expected a source or a target");
  if (target && target.resolution !== resolution) {
    throw new InputError(
      `the source has resolution ${resolution} and the target ${target.resolution}; expected the same`,
    );
  }
  const run = new Run(trace.nbt, source ?? emptyGrid(resolution), options);
  return yield* run.toEnd(target ?? emptyGrid(resolution));
}

class Run {
  private readonly swarm: Swarm;
  private readonly referee: Referee;
  private offset = 0;
  /** The step under way, or else the last one. */
  private step = 0;
  private readonly totals = { steps: 0, highSteps: 0, commands: 0, maxBots: 1 };

  constructor(
    private readonly nbt: Uint8Array,
    private readonly source: Grid,
    private readonly options: SimulateOptions,
  ) {
    this.swarm = new Swarm(source, options.lightning ? MAX_LIGHTNING_BOTS : MAX_BOTS);
    this.referee = new Referee(this.swarm.matter, source.resolution);
  }

  *toEnd(target: Grid): Steps<Outcome> {
    try {
      this.checkStart();
      while (this.swarm.bots.length > 0) {
        this.takeStepsTo(this.offset + BYTES_BETWEEN_PAUSES);
        yield this.offset / this.nbt.length;
      }
      this.checkEnd(target);
      return this.outcome();
    } catch (error) {
      if (!(error instanceof Violation)) throw error;
      return { ...this.outcome(), valid: false, fault: this.describe(error) };
    }
  }

  private takeStepsTo(offset: number): void {
    while (this.swarm.bots.length > 0 && this.offset < offset) this.takeStep();
  }

  private takeStep(): void {
    const { swarm, totals } = this;
    const { bots, high } = swarm;
    this.step++;
    for (let i = 0; i < bots.length; i++) this.readCommand(bots[i]);
    this.referee.check(bots, high);
    this.options.onStep?.(bots);
    swarm.advance();
    totals.steps++;
    if (high) totals.highSteps++;
    totals.commands += bots.length;
    totals.maxBots = Math.max(totals.maxBots, swarm.bots.length);
    swarm.checkGrounded();
  }

  private readCommand(bot: Bot): void {
    const { nbt, offset } = this;
    bot.offset = offset;
    if (offset === nbt.length) {
      bot.command = UNDECODABLE;
      throw new Violation("short", "the trace ends here; expected more commands, down to Halt", bot);
    }
    bot.command = commandAt(nbt, offset);
    if (bot.command === UNDECODABLE) throw new Violation("decode", explainUndecodable(nbt, offset), bot);
    if (this.options.lightning && opOf(bot.command) >= Op.Void) {
      throw new Violation("decode", `the lightning round has no ${COMMAND_NAMES[opOf(bot.command)]}`, bot);
    }
    this.offset += sizeOf(bot.command);
  }

  private checkStart(): void {
    if (isFull(this.source, 0, 0, 0)) {
      throw new Violation("blocked", "(0,0,0) is Full, and the first bot starts there", undefined, [0, 0, 0]);
    }
    this.swarm.checkGrounded();
  }

  private checkEnd(target: Grid): void {
    if (this.offset < this.nbt.length) {
      throw new Violation("trailing", `the trace goes on after Halt, at byte ${this.offset}`);
    }
    const voxel = this.swarm.matter.findDifference(target);
    if (!voxel) return;
    const [found, wanted] = isFull(target, ...voxel) ? ["Void", "Full"] : ["Full", "Void"];
    const message = `${showPoint(voxel)} ends ${found}, and is ${wanted} in the target`;
    throw new Violation("mismatch", message, undefined, voxel);
  }

  private outcome(): Outcome {
    const totals = { ...this.totals, resolution: this.source.resolution };
    return { valid: true, ...totalEnergy(totals, this.swarm.workEnergy), ...totals };
  }

  private describe({ rule, message, bot, voxel }: Violation): Fault {
    const command = bot && bot.command !== UNDECODABLE ? formatCommand(bot.command) : undefined;
    return { rule, step: this.step, bot: bot?.id, command, offset: bot?.offset, voxel, message };
  }
}

/** `step 3, bot 2, Fill 0 1 0: ungrounded: (1,1,0) is not grounded, …` */
export function describeFault({ step, bot, command, rule, message }: Fault): string {
  const place = [step === 0 ? "the source model" : `step ${step}`, bot && `bot ${bot}`, command];
  return `${place.filter(Boolean).join(", ")}: ${rule}: ${message}`;
}
