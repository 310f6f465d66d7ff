import type { Random, Steps } from "@karakuri/runtime";
import type { Point } from "@karakuri/voxel";
import { lengthOf, segmentsOf, turnAt } from "../geometry/polyline.ts";
import { between, distance, moved, pointAt } from "../geometry/vector.ts";
import { MAX_ARC_TURN } from "../harness.ts";
import { Band } from "./band.ts";
import { BandEnergy, type Contact } from "./band-energy.ts";

interface Stage {
  /** The band aims this share of a segment wide of its gaps. */
  margin: number;
  /** The force that uses up that margin, in tensions. A band that wraps an obstacle presses with 2 at most. */
  contact: number;
  /** The moment that uses up the radius's margin, as a share of the most that tension can give. */
  bending: number;
}

/** A band starts with this many even segments. */
const FIRST_SEGMENTS = 24;
/** Segments are then halved, down to this share of the bend radius, beside any node that turns by as many radians. */
const ARC_STEP = 0.25;
const MAX_HALVINGS = 12;
/** A band that grew by this factor may grow more, up to this many bend radii for each pin. */
const LEAST_GROWTH = 1.15;
const MAX_GROWTH = 8;
/** Penalties give a little, so the band aims this much wider than the bend radius. */
const RADIUS_MARGIN = 1.025;
/** The band takes its shape under mild penalties. It is then stiffened, stage by stage, until it keeps the rules. */
const SHAPING: Stage = { margin: 0.08, contact: 5, bending: 0.02 };
const STIFFENING: Stage[] = [
  { margin: 0.02, contact: 8, bending: 0.2 },
  { margin: 0.015, contact: 20, bending: 2 },
  { margin: 0.008, contact: 60, bending: 20 },
  { margin: 0.004, contact: 200, bending: 100 },
];
/** A first shake is this share of a segment. */
const SHAKE = 0.02;
const MAX_ROUNDS = 25;
const NEWTON_STEPS = 10;
/** Planes from this many rounds apply, which holds a band in a corner or in the middle of a hole. */
const REMEMBERED_ROUNDS = 3;
/** These are in segments: how far a node may move in a round, and how little ends a stage. */
const MAX_MOVE = 1;
const SETTLED_MOVE = 0.03;
/** So does a round that changes the length by less than this share. */
const SETTLED_CHANGE = 2e-4;
/** A node that turns less than this, in radians, is left out of the result. */
const STRAIGHT_TURN = 1e-3;
const ENERGY_WORK = 0.8;

/**
 * Pulls a band taut, as far as its bend radius and its gaps allow, by sequential convex optimisation (as in TrajOpt,
 * by Schulman and others). Each round stands planes in for the obstacles nearby and minimises the band's energy
 * among them. No round takes it through a wall. The result may still be strained.
 */
export function* relax(start: Band, random: Random): Steps<Band> {
  const { bendRadius } = start.setting;
  const longest = lengthOf(start.points) + MAX_GROWTH * bendRadius * start.pins.length;
  const spacing = lengthOf(start.points) / FIRST_SEGMENTS;
  let band = shaken(start.resampled(spacing), SHAKE * spacing, random);
  // Where the ends leave no room for the bend radius, the band must first grow a loop.
  for (let length = 0; lengthOf(band.points) > LEAST_GROWTH * length; ) {
    length = lengthOf(band.points);
    if (length > longest) return band;
    band = yield* settle(band.resampled(length / FIRST_SEGMENTS), SHAPING);
  }
  const shortest = ARC_STEP * targetRadiusOf(band);
  const crowded = Math.min(shortest, spacing) / 4;
  for (let halvings = 0; halvings < MAX_HALVINGS; halvings++) {
    const finer = band.subdivided(ARC_STEP, shortest);
    if (finer.points.length === band.points.length) break;
    band = yield* settle(finer.thinned(crowded), SHAPING);
  }
  for (const stage of STIFFENING) {
    band = yield* settle(band.subdivided(ARC_STEP, shortest).thinned(crowded), stage);
    if (band.strain()) continue;
    const plain = withoutStraightNodes(band);
    return plain.strain() ? band : plain;
  }
  return band;
}

/** With no radius to keep, a cable is still bent no tighter than its gap, where there is room. */
function targetRadiusOf({ setting }: Band): number {
  return setting.bendRadius || setting.space.gap;
}

/** A band that doubles back on itself is in balance, until something tips it to one side. */
function shaken(band: Band, reach: number, random: Random): Band {
  const points = band.points.map((point, i) =>
    band.pins.includes(i)
      ? point
      : moved(point, [random.gaussian(), random.gaussian(), random.gaussian()], reach),
  );
  const tried = new Band(band.setting, points, band.pins);
  return tried.touchesWall() ? band : tried;
}

function* settle(start: Band, stage: Stage): Steps<Band> {
  const { setting, pins, points } = start;
  const lengths = segmentsOf(points).map((ends) => distance(...ends));
  const spacing = lengthOf(points) / lengths.length;
  const radius = RADIUS_MARGIN * targetRadiusOf(start);
  const margins = lengths.map((length) => stage.margin * length);
  const terms = {
    pins: new Set(pins),
    lengths,
    contacts: [] as Contact[],
    contactStiffness: margins.map((margin) => stage.contact / margin),
    curvature: 1 / radius,
    maxTurn: stage === SHAPING || !setting.bendRadius ? Math.PI : 0.8 * MAX_ARC_TURN,
    rigidity: radius * radius * (setting.bendRadius ? (2 * stage.bending) / (RADIUS_MARGIN - 1) : 1),
  };
  const energy = new BandEnergy(terms);
  const planes: Contact[][] = [];
  let band = start;
  for (let round = 0, move = Infinity; round < MAX_ROUNDS && move > SETTLED_MOVE * spacing; round++) {
    planes[round % REMEMBERED_ROUNDS] = band.contacts(margins, Math.min(move, MAX_MOVE * spacing));
    terms.contacts = planes.flat();
    const nodes = Float64Array.from(band.points.flat());
    energy.minimise(nodes, NEWTON_STEPS);
    const wanted = band.points.map((_, i) => pointAt(nodes, 3 * i));
    move = Math.max(...band.points.map((point, i) => distance(point, wanted[i])));
    const before = lengthOf(band.points);
    band = advanced(band, wanted, Math.min(1, (MAX_MOVE * spacing) / move));
    yield 0;
    if (round > 0 && move < spacing / 2 && Math.abs(lengthOf(band.points) - before) < SETTLED_CHANGE * before)
      break;
  }
  setting.space.walls.probe.work += ENERGY_WORK * energy.work;
  return band;
}

/** Moves a band a share of the way to new places, or less if it would then touch a wall. */
function advanced(band: Band, wanted: Point[], mostShare: number): Band {
  for (let share = mostShare; share > mostShare / 100; share /= 2) {
    const points = band.points.map((point, i) => between(point, wanted[i], share));
    const tried = new Band(band.setting, points, band.pins);
    if (!tried.touchesWall()) return tried;
  }
  return band;
}

/** The nodes beside a bend stay, so that its curvature can still be read from the points. */
function withoutStraightNodes(band: Band): Band {
  const isStraight = (leg: Point[], i: number): boolean =>
    i > 1 && i < leg.length - 2 && [i - 1, i, i + 1].every((near) => turnAt(leg, near) < STRAIGHT_TURN);
  return band.withLegs((leg) => leg.filter((_, i) => !isStraight(leg, i)));
}
