import type { Random } from "@karakuri/runtime";
import { DeadEnd } from "../meter.ts";
import { PARKED } from "./airspace.ts";
import { movesOver, movesToReach } from "./distance.ts";
import { type Bot, type Fleet, Patience } from "./fleet.ts";

/** Two bots, and the cell where the survivor will take in the other. */
interface Meeting {
  survivor: Bot;
  absorbed: Bot;
  cell: number;
  /** What the meeting adds to the sum that `gather` keeps small, as far as distances tell. */
  loss: number;
}

/** How many of the meetings that look best are routed before one is chosen. */
const MEETINGS_TRIED = 4;
/** Among equals, an early meeting is better: it keeps the crowd away from the origin. */
const LATENESS_WEIGHT = 0.02;
const NOISE = 0.1;
const WORK_PER_MEETING = 20;

/**
 * Fuses all bots into one at the origin, and gives the step at which it is there.
 *
 * Call the step by which a bot could be home alone its *due*. Two bots fuse into one whose due is at best one
 * more than the later of theirs, so all can be home by about log₂ of the sum of 2^due. As in Huffman's code,
 * the bot with the least due is fused first, here with the partner and at the place that add least to the sum.
 */
export function gather(fleet: Fleet, random: Random): number {
  const bots = [...fleet.bots];
  while (bots.length > 1) {
    bots.sort((a, b) => due(a) - due(b));
    bots.splice(bots.indexOf(fuseOnePair(fleet, bots, random)), 1);
  }
  const { origin } = fleet.lattice;
  if (!fleet.send(bots[0], { centre: origin, cells: [origin], neededAt: 0 }, Patience.utmost)) {
    throw new DeadEnd("the last bot finds no way home");
  }
  return bots[0].free;
}

function due({ free, x, y, z }: Bot): number {
  return free + movesOver(x, y, z);
}

/** Gives the bot that is gone. */
function fuseOnePair(fleet: Fleet, bots: Bot[], random: Random): Bot {
  for (const patience of [Patience.long, Patience.utmost]) {
    for (const bot of bots) {
      const meeting = chooseMeeting(fleet, bot, proposeMeetings(fleet, bot, bots, random), patience);
      if (meeting && hold(fleet, meeting, patience)) return meeting.absorbed;
    }
  }
  throw new DeadEnd("no two bots can meet");
}

function lossOf(mergedDue: number, mergedFree: number, partnerDue: number, leastDue: number): number {
  return (
    2 ** (mergedDue - leastDue) - 2 ** (partnerDue - leastDue) + LATENESS_WEIGHT * (mergedFree - leastDue)
  );
}

/** For each partner and each choice of survivor, the best place to meet; the best of these first. */
function proposeMeetings(fleet: Fleet, bot: Bot, bots: Bot[], random: Random): Meeting[] {
  const { lattice, airspace } = fleet;
  const meetings: Meeting[] = [];
  const propose = (survivor: Bot, absorbed: Bot, partner: Bot): void => {
    const meeting = { survivor, absorbed, cell: 0, loss: Infinity };
    for (const x of stops(survivor.x, absorbed.x)) {
      for (const y of stops(survivor.y, absorbed.y)) {
        for (const z of stops(survivor.z, absorbed.z)) {
          const cell = lattice.cell(x, y, z);
          if (airspace.freeFrom[cell] >= PARKED && cell !== survivor.cell) continue;
          const free = Math.max(
            survivor.free + movesOver(survivor.x - x, survivor.y - y, survivor.z - z),
            absorbed.free + movesToReach(absorbed.x - x, absorbed.y - y, absorbed.z - z),
          );
          const loss = lossOf(free + 1 + movesOver(x, y, z), free + 1, due(partner), due(bot));
          if (loss < meeting.loss) [meeting.cell, meeting.loss] = [cell, loss];
        }
      }
    }
    meeting.loss += NOISE * random.float();
    if (meeting.loss < Infinity) meetings.push(meeting);
  };
  for (const partner of bots) {
    if (partner === bot) continue;
    propose(bot, partner, partner);
    propose(partner, bot, partner);
  }
  fleet.meter.spend(bots.length * 54 * WORK_PER_MEETING);
  return meetings.sort((a, b) => a.loss - b.loss);
}

/** The coordinates worth meeting at along one axis: the survivor's, one within the other's reach, and home. */
function stops(survivor: number, absorbed: number): number[] {
  return [survivor, Math.max(0, absorbed - 1), 0];
}

/** Routes the likeliest meetings, since matter and other bots may be in the way, and picks the best. */
function chooseMeeting(fleet: Fleet, bot: Bot, meetings: Meeting[], patience: number): Meeting | undefined {
  let best: Meeting | undefined;
  for (const meeting of meetings.slice(0, MEETINGS_TRIED)) {
    if (best && best.loss <= meeting.loss + NOISE) break;
    const { survivor, absorbed } = meeting;
    const dues = [due(survivor === bot ? absorbed : survivor), due(bot)] as const;
    const checkpoint = fleet.checkpoint();
    const loss = hold(fleet, meeting, patience) ? lossOf(due(survivor), survivor.free, ...dues) : Infinity;
    fleet.rewind(checkpoint);
    if (loss < (best?.loss ?? Infinity)) best = { ...meeting, loss };
  }
  return best;
}

function hold(fleet: Fleet, { survivor, absorbed, cell }: Meeting, patience: number): boolean {
  const met =
    fleet.send(survivor, { centre: cell, cells: [cell], neededAt: 0 }, patience) &&
    fleet.send(absorbed, fleet.beside(cell, absorbed, 0), patience);
  if (met) fleet.merge(survivor, absorbed);
  return met;
}
