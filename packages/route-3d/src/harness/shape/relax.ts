import type { Random, Steps } from "@karakuri/runtime";
import type { Point } from "@karakuri/voxel";
import { lengthOf, turnAt } from "../geometry/polyline.ts";
import { between, distance, moved, pointAt } from "../geometry/vector.ts";
import { Band } from "./band.ts";
import { BandEnergy, type Contact } from "./band-energy.ts";

/** A band has this many segments at first, and twice as many in each stage. */
const FIRST_SEGMENTS = 24;
const LEAST_SEGMENTS = 48;
const MAX_SEGMENTS = 1200;
/** A band that grew by this factor may grow more, up to this many bend radii for each pin. */
const LEAST_GROWTH = 1.15;
const MAX_GROWTH = 8;
/** In the end an arc has at least this many segments to the radian. */
const SEGMENTS_PER_RADIUS = 4;
/** Penalties give a little, so the band aims this much wider than the bend radius. */
const RADIUS_MARGIN = 1.025;
/** For the same reason it aims wide of its gaps, by this share of a segment: in the first stages, and in the last. */
const COARSE_MARGIN = 0.08;
const FINE_MARGIN = 0.02;
/** A stage is run again with the penalties multiplied by each of these, until the band keeps the rules. */
const STIFFENINGS = [0.1, 1, 6, 40];
const COARSE_STIFFENING = 0.02;
const MAX_ROUNDS = 25;
const NEWTON_STEPS = 10;
/** Planes from this many rounds apply, which holds a band in a corner or in the middle of a hole. */
const REMEMBERED_ROUNDS = 3;
/** These are in segments: how far a node may move in a round, and how little ends a stage. */
const MAX_MOVE = 1;
const SETTLED_MOVE = 0.03;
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
  const spacingOf = ({ points }: Band, segments: number): number => lengthOf(points) / segments;
  const longest = lengthOf(start.points) + MAX_GROWTH * bendRadius * start.pins.length;
  let band = shaken(
    start.resampled(spacingOf(start, FIRST_SEGMENTS)),
    FINE_MARGIN * spacingOf(start, FIRST_SEGMENTS),
    random,
  );
  // Where the ends leave no room for the bend radius, the band must first grow a loop.
  for (let length = 0; lengthOf(band.points) > LEAST_GROWTH * length; ) {
    length = lengthOf(band.points);
    if (length > longest) return band;
    band = yield* settle(band.resampled(length / FIRST_SEGMENTS), COARSE_MARGIN, COARSE_STIFFENING);
  }
  const forArcs = Math.ceil((SEGMENTS_PER_RADIUS * lengthOf(band.points)) / bendRadius);
  const finest = bendRadius > 0 ? Math.min(Math.max(forArcs, LEAST_SEGMENTS), MAX_SEGMENTS) : LEAST_SEGMENTS;
  for (let segments = 2 * FIRST_SEGMENTS; segments < finest / 1.4; segments *= 2) {
    band = yield* settle(band.resampled(spacingOf(band, segments)), COARSE_MARGIN, COARSE_STIFFENING);
  }
  band = band.resampled(spacingOf(band, finest));
  for (const stiffening of STIFFENINGS) {
    band = yield* settle(band, FINE_MARGIN, stiffening);
    if (band.strain()) continue;
    const plain = withoutStraightNodes(band);
    return plain.strain() ? band : plain;
  }
  return band;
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

function* settle(start: Band, marginShare: number, stiffening: number): Steps<Band> {
  const { setting, pins, points } = start;
  const spacing = lengthOf(points) / (points.length - 1);
  const margin = marginShare * spacing;
  const drawable = (SEGMENTS_PER_RADIUS * lengthOf(points)) / MAX_SEGMENTS;
  // With no radius to keep, a cable still bends no tighter than it is thick.
  const radius =
    RADIUS_MARGIN * (setting.bendRadius ? Math.max(setting.bendRadius, drawable) : setting.space.gap);
  const terms = {
    pins: new Set(pins),
    contacts: [] as Contact[],
    // Tension 1 presses on an obstacle with a force of 2 at most, and on a bend with a moment of twice its radius.
    contactStiffness: (4 + 40 * stiffening) / margin,
    curvature: 1 / radius,
    bendStiffness: setting.bendRadius
      ? (stiffening * 2 * radius * radius) / ((RADIUS_MARGIN - 1) * spacing)
      : radius,
    spacing,
  };
  const energy = new BandEnergy(points.length, terms);
  const planes: Contact[][] = [];
  let band = start;
  for (let round = 0, move = Infinity; round < MAX_ROUNDS && move > SETTLED_MOVE * spacing; round++) {
    planes[round % REMEMBERED_ROUNDS] = band.contacts(margin, Math.min(move, MAX_MOVE * spacing));
    terms.contacts = planes.flat();
    const nodes = Float64Array.from(band.points.flat());
    energy.minimise(nodes, NEWTON_STEPS);
    const wanted = band.points.map((_, i) => pointAt(nodes, 3 * i));
    move = Math.max(...band.points.map((point, i) => distance(point, wanted[i])));
    band = advanced(band, wanted, Math.min(1, (MAX_MOVE * spacing) / move));
    yield 0;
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
  const legs = band.legs.map((leg) => leg.filter((_, i) => !isStraight(leg, i)));
  return Band.ofLegs(band.setting, legs);
}
