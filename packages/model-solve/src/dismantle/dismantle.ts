import type { Random } from "@karakuri/runtime";
import type { Box } from "@karakuri/voxel";
import { Dispatcher, type Group, type Staffing } from "../flight/dispatcher.ts";
import { finishPlan } from "../flight/finish.ts";
import { type Bot, Fleet, Patience } from "../flight/fleet.ts";
import { arrivalAt, nearestPost } from "../flight/post.ts";
import { DeadEnd, type Meter } from "../meter.ts";
import { findFloatingSteps } from "../plan/floating.ts";
import type { Plan } from "../plan/plan.ts";
import type { Site } from "../site.ts";
import { grow, halves } from "../space/box.ts";
import { type Piece, PieceSet } from "./piece-set.ts";
import { breakStandstill } from "./standstill.ts";

export interface Tactics extends Staffing {
  /** How many steps a bot should give up for a piece that is one voxel higher... */
  heightPull: number;
  /** ...or one piece further from the ground... */
  rankPull: number;
  /** ...or one voxel further from the origin... */
  distancePull: number;
  /** ...or that takes twice as many bots. */
  sizePull: number;
  /** Work is scarce when the ready pieces have fewer posts than this for each bot. */
  scarcity: number;
  /** At a standstill, how many slabs off the top of a piece are as bad as one off its side or bottom. */
  undercutCost: number;
}

interface Offer {
  piece: Piece;
  group: Group;
  cost: number;
}

/** A leader looks at a sample of the ready pieces, and at all within a sight that adapts to show about so many. */
const SIGHT = { least: 2, most: 10, pieces: 40 };
const SAMPLES = { besideMany: 6, besideFew: 60 };
/** Groups are chosen for this many pieces, and routed for this many. */
const SHORTLIST = 10;
const OFFERS_TRIED = 3;
/** An offer is routed only if it might save this much. */
const WORTH_ROUTING = 0.3;
const NOISE = 0.05;
/** A leader that is this many moves from its piece sets out alone. */
const FAR_MOVES = 3;
/** Pieces that float have no rank to speak of. */
const MAX_RANK = 10_000;
/** After so many turns in a row have failed: search harder, cut pieces up, search hardest, and give up. */
const Failures = { search: 3, cut: 12, lastResort: 40, hopeless: 100 } as const;
const WORK_PER_GLANCE = 100;

/**
 * Plans to remove the boxes that make up a model, touching nothing else. Played backwards, the plan builds the
 * model; planned this way round, no bot or unfinished part can be walled in.
 */
export function dismantle(site: Site, boxes: Box[], tactics: Tactics, random: Random, meter: Meter): Plan {
  const fleet = new Fleet(site.freshAirspace(meter), site.router, meter);
  const pieceSet = new PieceSet(site, fleet.airspace, boxes, meter);
  new Foreman(fleet, pieceSet, tactics, random).run();
  const floating = pieceSet.dropped ? findFloatingSteps(site.lattice, pieceSet.removed, site.kept) : [];
  return finishPlan(fleet, site, floating, random);
}

/**
 * List scheduling. While work is plentiful, the bot that is free first leads a group to the piece that costs
 * least time. While it is scarce, there is no leader, and the piece that can go first gets the best group.
 */
class Foreman {
  private readonly dispatcher: Dispatcher;
  /** For each bot that found nothing to do, the step at which it looks again. */
  private readonly naps: number[] = [];
  /** Since the last piece went: turns that failed, and leaders that set out alone. */
  private failures = 0;
  private departures = 0;
  private sight = SIGHT.most;

  constructor(
    private readonly fleet: Fleet,
    private readonly pieceSet: PieceSet,
    private readonly tactics: Tactics,
    private readonly random: Random,
  ) {
    this.dispatcher = new Dispatcher(fleet, tactics, pieceSet.appeal);
  }

  run(): void {
    const { pieceSet, fleet } = this;
    while (pieceSet.remaining.size > 0) {
      if (this.failures > Failures.hopeless) throw new DeadEnd("the bots cannot get to what remains");
      if (pieceSet.ready.length === 0)
        breakStandstill(pieceSet, fleet.airspace, this.tactics.undercutCost, fleet.meter);
      else this.takeTurn();
    }
  }

  private takeTurn(): void {
    const leader = this.nextLeader();
    const offers = this.offersFor(this.shortlist(leader), leader);
    if (offers.length === 0) return;
    const { piece } = offers[0];
    if (leader && this.setOut(leader, piece)) return;
    if (this.takeBest(offers)) {
      this.failures = 0;
      this.departures = 0;
      return;
    }
    if (leader) this.naps[leader.label] = this.turnOf(leader) + 1;
    if (++this.failures > Failures.cut && piece.posts.length > 1)
      this.pieceSet.split(piece, halves(piece.box));
  }

  private turnOf(bot: Bot): number {
    return Math.max(bot.free, this.naps[bot.label] ?? 0);
  }

  private nextLeader(): Bot | undefined {
    const { bots } = this.fleet;
    const isScarce = this.pieceSet.vacancies < this.tactics.scarcity * bots.length;
    // After a failure, both ways are tried by turns.
    if (this.failures % 2 === 0 && (isScarce || this.dispatcher.spareBots > 0)) return undefined;
    let leader = bots[0];
    for (const bot of bots) if (this.turnOf(bot) < this.turnOf(leader)) leader = bot;
    return leader;
  }

  private urgency({ box, rank, misses }: Piece): number {
    const { heightPull, rankPull, distancePull } = this.tactics;
    const pull = heightPull * box.max[1] + distancePull * (box.max[0] + box.max[2]);
    return pull + rankPull * Math.min(rank, MAX_RANK) - misses * misses;
  }

  /** The pieces that look best before groups are chosen. */
  private shortlist(leader: Bot | undefined): Piece[] {
    const rated = this.piecesInView(leader).map((piece) => {
      const arrival = leader ? arrivalAt(leader, piece.posts[nearestPost(leader, piece.posts)]) : 0;
      return { piece, cost: Math.max(arrival, piece.notBefore) - this.urgency(piece) };
    });
    this.fleet.meter.spend(rated.length * WORK_PER_GLANCE);
    const chosen: Piece[] = [];
    for (const { piece } of rated.sort((a, b) => a.cost - b.cost)) {
      if (piece.state === "ready" && !chosen.includes(piece) && this.pieceSet.confirm(piece))
        chosen.push(piece);
      if (chosen.length === SHORTLIST) break;
    }
    return chosen;
  }

  private piecesInView(leader: Bot | undefined): Piece[] {
    const { ready } = this.pieceSet;
    const at = leader && this.fleet.lattice.point(leader.cell);
    const pieces = at ? this.pieceSet.readyIn(grow({ min: at, max: at }, this.sight)) : [];
    if (at) this.adaptSight(pieces.length);
    const samples = pieces.length < SHORTLIST ? SAMPLES.besideFew : SAMPLES.besideMany;
    if (ready.length <= samples) return [...ready];
    for (let i = 0; i < samples; i++) pieces.push(ready[this.random.below(ready.length)]);
    return pieces;
  }

  private adaptSight(seen: number): void {
    const wanted = this.sight + (seen > SIGHT.pieces ? -1 : 1);
    this.sight = Math.max(SIGHT.least, Math.min(SIGHT.most, wanted));
  }

  private offersFor(pieces: Piece[], leader: Bot | undefined): Offer[] {
    const offers = pieces.map((piece) => {
      const wary = piece.misses > 0 && piece.misses % 2 === 0 ? "all" : undefined;
      const group = this.dispatcher.choose(piece.posts, piece.notBefore, { leader, wary });
      return { piece, group, cost: this.costOf(piece, group, leader) + NOISE * this.random.float() };
    });
    return offers.sort((a, b) => a.cost - b.cost);
  }

  /** The steps that a piece takes from each of its group, or with no leader its step, less its urgency. */
  private costOf(piece: Piece, { bots, step }: Group, leader: Bot | undefined): number {
    let free = 0;
    if (leader) for (const bot of bots) free += bot ? bot.free : step;
    return step - free / bots.length - this.urgency(piece) - this.tactics.sizePull * Math.log2(bots.length);
  }

  /** A leader that is far from its piece flies most of the way alone, so that no group waits for it. */
  private setOut(leader: Bot, { posts }: Piece): boolean {
    const { fleet } = this;
    const post = posts[nearestPost(leader, posts)];
    if (arrivalAt(leader, post) - leader.free < FAR_MOVES || ++this.departures > fleet.bots.length)
      return false;
    const moves = fleet.route(leader, fleet.beside(post.cell, leader, 0), Patience.short);
    if (!moves || moves.length < 2) return false;
    for (const move of moves.slice(0, -1)) fleet.fly(leader, move);
    return true;
  }

  /** Routes the best offers until none can beat the best so far, and takes that one. */
  private takeBest(offers: Offer[]): boolean {
    const { fleet, dispatcher } = this;
    const checkpoint = fleet.checkpoint();
    const muster = ({ piece, group }: Offer): Group<Bot> | undefined => {
      fleet.rewind(checkpoint);
      return dispatcher.muster(piece.posts, group, piece.notBefore, { patience: this.patienceFor(piece) });
    };
    let best: Offer | undefined;
    /** The best offer's group, if it was the last to be routed. */
    let inPlace: Group<Bot> | undefined;
    for (const offer of offers.slice(0, OFFERS_TRIED)) {
      if (best && best.cost <= offer.cost + WORTH_ROUTING) break;
      inPlace = muster(offer);
      if (!inPlace) offer.piece.misses++;
      const cost = inPlace ? offer.cost + inPlace.step - offer.group.step : Infinity;
      if (cost < (best?.cost ?? Infinity)) best = { ...offer, cost };
      else inPlace = undefined;
    }
    inPlace ??= best && muster(best);
    if (!best || !inPlace) {
      fleet.rewind(checkpoint);
      return false;
    }
    dispatcher.strike(best.piece.posts, inPlace);
    this.pieceSet.remove(best.piece, inPlace.step);
    return true;
  }

  private patienceFor({ posts, misses }: Piece): number {
    if (this.failures > Failures.lastResort) return Patience.utmost;
    if (this.failures > Failures.search || misses > 2) return Patience.long;
    return posts.length > 2 || misses > 0 ? Patience.short : Patience.brief;
  }
}
