import { MAX_BOTS } from "@karakuri/nanobot";
import type { Random } from "@karakuri/runtime";
import type { Box } from "@karakuri/voxel";
import type { Airspace } from "../flight/airspace.ts";
import { DeadEnd, type Meter } from "../meter.ts";
import type { Site } from "../site.ts";
import { dimension, MAX_SIDE, volume } from "../space/box.ts";
import type { Lattice } from "../space/lattice.ts";
import { planAccess, STEPS_PER_DIG, type Tunnel } from "./access.ts";
import type { Grounding } from "./grounding.ts";
import { type Corner, Picker } from "./picker.ts";
import { type Lump, Remainder } from "./remainder.ts";

/** Boxes that are voided in one step, and the tunnels that their bots need. */
export interface Blast {
  boxes: Box[];
  tunnels: Tunnel[];
}

export interface BlastStyle {
  /** How many random corners compete with the main one for each blast. */
  rivals: number;
  /** What a blast costs besides its bots, and what digging a voxel costs, where each bot costs 1. */
  overhead: number;
  digCost: number;
  /** A blast that leaves matter floating is worth this share of one that does not. */
  tolerance: number;
  /** How many candidates for a blast may be checked for floating matter. */
  checks: number;
}

interface Briefing extends BlastStyle {
  /** The corner from which to eat into the model. */
  corner: Corner;
  /** Blasts to begin with, from an earlier plan. */
  opening: Blast[];
}

interface Candidate extends Blast {
  count: number;
  score: number;
}

/** About how many steps pass between one blast and the next in the same place. */
const STEPS_PER_BLAST = 3;
/** The share of the checks that go to the best candidates, and how far the ceiling sinks over the rest. */
const BOLD_SHARE = 0.25;
const CEILING_DROP = 2.5;
const THINNER_VARIANTS = 6;
/** Past this many blasts for each box that would tile the cube, High is cheaper than more care. */
const BLASTS_PER_TILE = 25;
const WORK_PER_CORNER = 800;
const WORK_PER_VOXEL = 4;

/** Chooses blasts that clear a model, in an order in which bots can get to them and, if wished, nothing floats. */
export function planBlasts(
  site: Site,
  grounding: Grounding,
  briefing: Briefing,
  random: Random,
  meter: Meter,
): Blast[] {
  return new BlastPlanner(site, grounding, briefing, random, meter).run();
}

class BlastPlanner {
  private readonly lattice: Lattice;
  private readonly remainder: Remainder;
  private readonly picker: Picker;
  /** With rough steps, since no flights are planned yet. */
  private readonly airspace: Airspace;
  /** The bounds of what remains. */
  private bounds: Box;
  /** Cells that float, which go before all else. */
  private floating: number[] = [];
  private avoidsFloating: boolean;
  private pool: Candidate[] = [];

  constructor(
    site: Site,
    private readonly grounding: Grounding,
    private readonly briefing: Briefing,
    private readonly random: Random,
    private readonly meter: Meter,
  ) {
    this.lattice = site.lattice;
    this.remainder = new Remainder(site.lattice, site.doomed, meter);
    this.picker = new Picker(this.remainder, random);
    this.airspace = site.freshAirspace(meter);
    this.bounds = site.lattice.cube;
    this.avoidsFloating = briefing.tolerance < 1;
  }

  run(): Blast[] {
    const tiles = Math.ceil(this.lattice.resolution / MAX_SIDE) ** 3;
    const blasts = [...this.briefing.opening];
    for (const blast of blasts) this.apply(blast);
    for (let rest = this.remainder.lumpIn(this.bounds); rest; rest = this.remainder.lumpIn(this.bounds)) {
      this.bounds = rest.box;
      if (blasts.length > BLASTS_PER_TILE * Math.sqrt(tiles) + tiles) this.avoidsFloating = false;
      const blast = this.choose();
      this.apply(blast);
      blasts.push(blast);
    }
    return blasts;
  }

  /**
   * Checks candidates for floating matter, best first. Each that fails breeds repairs. After a while a ceiling
   * on the score sinks with every check, so that the search comes down to the modest blasts that are safe.
   */
  private choose(): Candidate {
    const { checks, tolerance } = this.briefing;
    this.seedPool();
    const boldest = this.takeBest(Infinity);
    if (!boldest) throw new DeadEnd("no box is within reach");
    if (!this.avoidsFloating || this.floating.length > 0) return boldest;
    let ceiling = Infinity;
    let candidate: Candidate | undefined = boldest;
    for (let i = 0; i < checks && candidate && candidate.score >= boldest.score * tolerance; i++) {
      const floaters = this.floatersAfter(candidate).map((cells) => this.lattice.boundsOf(cells));
      if (floaters.length === 0) return candidate;
      this.repair(candidate, floaters);
      if (i > checks * BOLD_SHARE)
        ceiling = Math.min(ceiling, boldest.score, 2 * candidate.score) * (1 - CEILING_DROP / checks);
      candidate = this.takeBest(ceiling) ?? this.takeBest(Infinity);
    }
    return boldest;
  }

  private seedPool(): void {
    const { picker } = this;
    const { corner, rivals } = this.briefing;
    const region = this.floating.length > 0 ? this.lattice.boundsOf(this.floating) : this.bounds;
    const main = picker.atCorner(region, corner);
    this.pool = [];
    this.propose(main);
    for (let i = 0; i < rivals; i++) this.propose(picker.atCorner(region));
    if (this.pool.length > 0 && this.pool.every(({ tunnels }) => tunnels.length === 0)) return;
    // Corners are buried. A thinner box needs less digging, and the top layer of the matter needs none.
    for (let i = 0; main && i < THINNER_VARIANTS; i++) this.propose(picker.shrunk(main.box));
    this.propose(picker.atCorner(this.bounds, [{ axis: 1, fromTop: true, side: 1 }, ...corner]));
  }

  private takeBest(ceiling: number): Candidate | undefined {
    const index = this.pool.sort((a, b) => b.score - a.score).findIndex(({ score }) => score <= ceiling);
    return index < 0 ? undefined : this.pool.splice(index, 1)[0];
  }

  /** Proposes blasts like one that failed, but which take the floaters along or leave their supports alone. */
  private repair(failed: Candidate, floaters: Box[]): void {
    const { picker, remainder } = this;
    const { corner } = this.briefing;
    const last = failed.boxes[failed.boxes.length - 1];
    const floater = floaters[this.random.below(floaters.length)];
    this.propose(picker.shrunk(last));
    this.propose(picker.shrunk(last));
    this.propose(picker.shiftedOver(last, floater));
    this.propose(picker.atCorner(floater));
    this.propose(picker.around(floater));
    this.propose(picker.atCorner(this.bounds));
    for (const box of failed.boxes) remainder.erase(box);
    const rest = remainder.lumpIn(this.bounds);
    const batches = [
      this.extend(
        failed,
        floaters.map((box) => picker.atCorner(box, corner)),
      ),
      this.extend(failed, [rest && picker.atCorner(rest.box, corner)]),
    ];
    remainder.restore();
    for (const { boxes, count } of batches) if (boxes.length > failed.boxes.length) this.rate(boxes, count);
  }

  /** A blast with more boxes, each cut back so that no two overlap. */
  private extend(blast: Candidate, lumps: (Lump | undefined)[]): { boxes: Box[]; count: number } {
    const boxes = [...blast.boxes];
    let { count } = blast;
    for (const lump of lumps) {
      const part = boxes.reduce((rest, box) => rest && this.picker.clearOf(rest, box), lump);
      if (!part) continue;
      boxes.push(part.box);
      count += part.count;
    }
    return { boxes, count };
  }

  private propose(lump: Lump | undefined): void {
    if (lump) this.rate([lump.box], lump.count);
  }

  private rate(boxes: Box[], count: number): void {
    const { overhead, digCost } = this.briefing;
    const bots = boxes.reduce((sum, box) => sum + (1 << dimension(box)), 0);
    const tunnels = bots <= MAX_BOTS && planAccess(this.airspace, this.remainder, boxes);
    if (!tunnels) return;
    this.meter.spend(bots * WORK_PER_CORNER);
    const dug = tunnels.reduce((sum, tunnel) => sum + tunnel.length, 0);
    this.pool.push({ boxes, tunnels, count, score: count / (overhead + bots + dug * digCost) });
  }

  private erasedBy({ boxes, tunnels }: Blast): Box[] {
    return [...tunnels.map((tunnel) => this.lattice.boundsOf(tunnel)), ...boxes];
  }

  private floatersAfter(blast: Blast): number[][] {
    const boxes = this.erasedBy(blast);
    for (const box of boxes) this.remainder.erase(box);
    const floaters = this.grounding.floatersBeside(this.remainder, boxes, this.meter);
    this.remainder.restore();
    return floaters;
  }

  private apply(blast: Blast): void {
    const { airspace, remainder } = this;
    const floating = this.avoidsFloating ? this.floating.concat(...this.floatersAfter(blast)) : [];
    for (const [i, box] of this.erasedBy(blast).entries()) {
      let start = 0;
      this.lattice.forEachAround(box, (cell) => {
        if (airspace.isOpen(cell)) start = Math.max(start, airspace.freeFrom[cell]);
      });
      const tunnel = blast.tunnels.at(i);
      airspace.clear(box, start + (tunnel ? tunnel.length * STEPS_PER_DIG : STEPS_PER_BLAST));
      remainder.erase(box);
      this.meter.spend(volume(box) * WORK_PER_VOXEL);
    }
    remainder.keep();
    this.floating = floating.filter((cell) => remainder.has(cell));
  }
}
