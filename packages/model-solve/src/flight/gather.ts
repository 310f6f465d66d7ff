import { Random } from "@karakuri/runtime";
import type { Point } from "@karakuri/voxel";
import { DeadEnd } from "../meter.ts";
import { PARKED } from "./airspace.ts";
import { movesOver, movesToReach } from "./distance.ts";
import { type Bot, type Fleet, Patience } from "./fleet.ts";
import { goalAt } from "./router.ts";

/** Two bots, and the cell where the survivor will take in the other. */
interface Meeting {
  survivor: Bot;
  absorbed: Bot;
  cell: number;
  /** What the meeting adds to the sum that a `Gathering` keeps small. */
  loss: number;
}

/** A few bots are gathered in several ways: this many, divided by their number. */
const TRIES_TIMES_BOTS = 48;
const MOST_TRIES = 6;
/** How many of the meetings that look best are routed before one is chosen. */
const MEETINGS_TRIED = 4;
/** Among equals, an early meeting is better: it keeps the crowd away from home. */
const LATENESS_WEIGHT = 0.02;
const NOISE = 0.1;
const WORK_PER_PLACE = 12;

/** Fuses some bots into one at the cell `home`, and gives that one. */
export function gather(fleet: Fleet, bots: readonly Bot[], home: number, random: Random): Bot {
  const checkpoint = fleet.checkpoint();
  const run = (seed: number): Bot => {
    fleet.rewind(checkpoint);
    return new Gathering(fleet, [...bots], home, new Random(seed)).run();
  };
  const tries = Math.min(MOST_TRIES, bots.length, Math.floor(TRIES_TIMES_BOTS / bots.length));
  const seeds = Array.from({ length: tries }, () => random.bits());
  const ends = tries === 1 ? [0] : seeds.map((seed) => run(seed).free);
  return run(seeds[ends.indexOf(Math.min(...ends))]);
}

/**
 * Call the step by which a bot could be within reach of home its *due*. Two bots fuse into one whose due is at
 * best one more than the later of theirs, so all can be home by about log₂ of the sum of 2^due. As in Huffman's
 * code, the bot with the least due is fused first, here with the partner and at the place that add least to the sum.
 */
class Gathering {
  private readonly homePoint: Point;
  private readonly doorstep: Point[];

  constructor(
    private readonly fleet: Fleet,
    private readonly bots: Bot[],
    private readonly home: number,
    private readonly random: Random,
  ) {
    const { lattice, airspace } = fleet;
    this.homePoint = lattice.point(home);
    this.doorstep = [...lattice.near]
      .filter((offset) => airspace.isOpen(home + offset))
      .map((offset) => lattice.point(home + offset));
  }

  run(): Bot {
    const { bots, home } = this;
    while (bots.length > 1) {
      bots.sort((a, b) => this.dueOf(a) - this.dueOf(b));
      bots.splice(bots.indexOf(this.fuseOnePair()), 1);
    }
    if (!this.fleet.send(bots[0], goalAt(home), Patience.utmost)) {
      throw new DeadEnd("the last bot finds no way home");
    }
    return bots[0];
  }

  private dueOf({ free, x, y, z }: Bot): number {
    return free + this.movesHome(x, y, z);
  }

  /** The last bot of all must get to the very cell. */
  private movesHome(x: number, y: number, z: number): number {
    const [homeX, homeY, homeZ] = this.homePoint;
    return (this.bots.length > 2 ? movesToReach : movesOver)(x - homeX, y - homeY, z - homeZ);
  }

  /** Gives the bot that is gone. */
  private fuseOnePair(): Bot {
    for (const bot of this.bots) {
      for (const patience of [Patience.long, Patience.utmost]) {
        const meeting = this.chooseMeeting(bot, patience);
        if (meeting && this.hold(meeting, patience)) return meeting.absorbed;
      }
    }
    throw new DeadEnd("no two bots can meet");
  }

  /** Routes the likeliest meetings, since matter and other bots may be in the way, and picks the best. */
  private chooseMeeting(bot: Bot, patience: number): Meeting | undefined {
    const meetings = this.bots
      .flatMap((partner) =>
        partner === bot ? [] : [this.propose(bot, partner, bot), this.propose(partner, bot, bot)],
      )
      .sort((a, b) => a.loss - b.loss);
    let best: Meeting | undefined;
    for (const meeting of meetings.slice(0, MEETINGS_TRIED)) {
      if (meeting.loss + NOISE >= (best?.loss ?? Infinity)) break;
      const { survivor, absorbed } = meeting;
      const dues = [this.dueOf(bot), this.dueOf(survivor === bot ? absorbed : survivor)] as const;
      const checkpoint = this.fleet.checkpoint();
      const loss = this.hold(meeting, patience)
        ? lossOf(this.dueOf(survivor), survivor.free, ...dues)
        : Infinity;
      this.fleet.rewind(checkpoint);
      if (loss < (best?.loss ?? Infinity)) best = { ...meeting, loss };
    }
    return best;
  }

  /** The best place for two bots to meet, judged by distances alone. `first` is the one whose turn it is. */
  private propose(survivor: Bot, absorbed: Bot, first: Bot): Meeting {
    const { lattice, airspace, meter } = this.fleet;
    const meeting = { survivor, absorbed, cell: 0, loss: Infinity };
    const [firstDue, partnerDue] = [this.dueOf(first), this.dueOf(first === survivor ? absorbed : survivor)];
    const consider = (x: number, y: number, z: number): void => {
      const cell = lattice.cell(x, y, z);
      if (airspace.freeFrom[cell] >= PARKED && cell !== survivor.cell) return;
      const together = Math.max(
        survivor.free + movesOver(survivor.x - x, survivor.y - y, survivor.z - z),
        absorbed.free + movesToReach(absorbed.x - x, absorbed.y - y, absorbed.z - z),
      );
      const due = together + 1 + this.movesHome(x, y, z);
      const loss = lossOf(due, together + 1, firstDue, partnerDue) + NOISE * this.random.float();
      if (loss < meeting.loss) [meeting.cell, meeting.loss] = [cell, loss];
    };
    const [homeX, homeY, homeZ] = this.homePoint;
    const [xs, ys, zs] = [
      stops(survivor.x, absorbed.x, homeX),
      stops(survivor.y, absorbed.y, homeY),
      stops(survivor.z, absorbed.z, homeZ),
    ];
    for (const x of xs) for (const y of ys) for (const z of zs) consider(x, y, z);
    for (const point of this.doorstep) consider(...point);
    meter.spend((xs.length ** 3 + this.doorstep.length) * WORK_PER_PLACE);
    return meeting;
  }

  private hold({ survivor, absorbed, cell }: Meeting, patience: number): boolean {
    const { fleet } = this;
    const met =
      fleet.send(survivor, goalAt(cell), patience) &&
      fleet.send(absorbed, fleet.beside(cell, absorbed, 0), patience);
    if (met) fleet.merge(survivor, absorbed);
    return met;
  }
}

/** In units of the first bot's own term of the sum. */
function lossOf(mergedDue: number, mergedFree: number, firstDue: number, partnerDue: number): number {
  return (
    2 ** (mergedDue - firstDue) - 2 ** (partnerDue - firstDue) + LATENESS_WEIGHT * (mergedFree - firstDue)
  );
}

/** The coordinates worth meeting at along one axis: the survivor's, one within the other's reach, and home's. */
function stops(survivor: number, absorbed: number, home: number): number[] {
  return [survivor, absorbed + Math.sign(home - absorbed), home];
}
