// What it costs to travel an edge, and to turn from one into the next.
import { metresAlong } from "../geometry.ts";
import type { Travel } from "../options.ts";
import { CONTROLS, PROFILES, type Profile, RANKS, ZONES } from "../profile/profiles.ts";
import { type Passage, zoneBit } from "../profile/rules.ts";
import { type Cost, packTally, packWeight } from "../search/cost.ts";
import { streetDensities } from "./density.ts";
import type { Network } from "./network.ts";

const FERRY = zoneBit("ferry");
/** Densities are in kilometres of street to a square kilometre. */
const TOWN_DENSITY = 12;
const MAX_DENSITY = 21;
/** The weight of leaving a street for another, which keeps routes from weaving. */
const MANOEUVRE_WEIGHT = 5;
/** No edge is free, so that a search settles vertices in a strict order. */
const MIN_WEIGHT = 0.01;

export class Costs {
  /** By edge. */
  readonly weight: Float64Array;
  readonly tally: Float64Array;
  readonly profile: Profile;
  private readonly network: Network;
  private readonly density: Float32Array;
  private readonly speedFactor: number;

  constructor(network: Network, { profile, speedFactor }: Travel) {
    this.network = network;
    this.profile = PROFILES[profile];
    this.speedFactor = speedFactor;
    this.density = this.profile.isMotor ? streetDensities(network) : new Float32Array(network.way.length);
    this.weight = new Float64Array(network.edgeCount);
    this.tally = new Float64Array(network.edgeCount);
    for (let edge = 0; edge < network.edgeCount; edge++) {
      const passage = network.passageOf(edge);
      if (passage) this.weigh(edge, passage);
    }
  }

  /** The zones of an open edge that cost this traveller something to enter. */
  zonesOf(edge: number): number {
    const { zones } = this.network.passageOf(edge) as Passage;
    return ZONES.reduce(
      (bits, zone, bit) => (this.profile.entries[zone] ? bits | (zones & (1 << bit)) : bits),
      0,
    );
  }

  /** The cost of turning from one open edge into another, and travelling that to its end. */
  turn(from: number, to: number): Cost {
    const { network, profile } = this;
    const control = profile.controls[CONTROLS[network.extract.nodes.control[network.endNode(from)]]];
    let seconds = control?.seconds ?? 0;
    let weight = control?.weight ?? 0;
    const entered = (network.passageOf(to) as Passage).zones & ~(network.passageOf(from) as Passage).zones;
    for (let bit = 0; entered >> bit; bit++) {
      const entry = (entered >> bit) & 1 ? profile.entries[ZONES[bit]] : undefined;
      seconds += entry?.seconds ?? 0;
      weight += entry?.weight ?? 0;
    }
    if (profile.isVehicle) {
      const angle = this.angleBetween(from, to);
      const turning = this.turningSeconds(from, to, angle);
      seconds += turning / this.speedFactor;
      weight += profile.isMotor ? this.junctionWeight(from, to, angle) : turning;
    }
    return {
      weight: packWeight(weight, entered & FERRY ? 1 : 0) + this.weight[to],
      tally: packTally(seconds, 0) + this.tally[to],
    };
  }

  private weigh(edge: number, { speeds, dislike, zones }: Passage): void {
    const { network } = this;
    const metres = network.metres[edge >> 1];
    const density = Math.min(MAX_DENSITY, this.density[edge >> 1]);
    let seconds = (3.6 * metres) / speeds[density > TOWN_DENSITY ? 1 : 0];
    let weight: number;
    if (zones & FERRY) {
      const { duration } = network.kindOf(edge);
      const { firstPoint } = network.extract.ways;
      const way = network.way[edge >> 1];
      const whole = metresAlong(network.points, firstPoint[way], firstPoint[way + 1] - 1);
      if (duration && whole > 0) seconds = (duration * metres) / whole;
      weight = seconds;
    } else {
      // Drivers keep out of towns if they can.
      weight = seconds * dislike * (this.profile.isMotor ? 0.85 + 0.0175 * density : 1);
      seconds /= this.speedFactor;
    }
    this.weight[edge] = packWeight(Math.max(MIN_WEIGHT, weight));
    this.tally[edge] = packTally(seconds, metres);
  }

  /** From 0, straight on, to 180. */
  private angleBetween(from: number, to: number): number {
    const { bearing } = this.network;
    return Math.abs(Math.abs(bearing[to] - bearing[from ^ 1]) - 180);
  }

  /** OSRM's curve: a bend takes no time, a right angle half of the most. */
  private turningSeconds(from: number, to: number, angle: number): number {
    const { sharpTurnSeconds, uTurnSeconds } = this.profile;
    if (to === (from ^ 1)) return sharpTurnSeconds + uTurnSeconds;
    const { firstExit, junction } = this.network;
    const isJunction = firstExit[junction[to] + 1] - firstExit[junction[to]] > 2;
    return isJunction ? sharpTurnSeconds / (1 + Math.exp(6.5 - (13 * angle) / 180)) : 0;
  }

  /** A driver's dislike of a junction grows with the turn, the traffic to give way to, and the town. */
  private junctionWeight(from: number, to: number, angle: number): number {
    const { network } = this;
    const { firstExit, exits, way } = network;
    const { name } = network.extract.ways;
    const [before, after] = [network.kindOf(from), network.kindOf(to)];
    const manoeuvre = !after.isLink && name[way[from >> 1]] !== name[way[to >> 1]] ? MANOEUVRE_WEIGHT : 0;
    const junction = network.junction[to];
    const streets = firstExit[junction + 1] - firstExit[junction];
    if (streets <= 2 || (before.isRoundabout && after.isRoundabout)) return manoeuvre;
    let crossingRank = RANKS.unclassified;
    for (let i = firstExit[junction]; i < firstExit[junction + 1]; i++) {
      const other = exits[i];
      if (other === to || other === (from ^ 1) || !network.passageOf(other ^ 1)) continue;
      const { rank, isRoundabout } = network.kindOf(other);
      crossingRank = Math.min(crossingRank, isRoundabout ? rank + 2 : rank);
    }
    const givingWay = Math.max(0, 3 + Math.min(before.rank, RANKS.unclassified) - crossingRank);
    const effort = angle <= 10 ? 0.5 : angle < 45 ? 0.75 : angle <= 135 ? 1.75 : 2.5;
    const crossing = streets > 3 && angle < 45 ? 2 : effort;
    const density = Math.min(MAX_DENSITY, this.density[to >> 1]);
    return manoeuvre + crossing * givingWay * (1 + 2.5 * (density / MAX_DENSITY) ** 2.5);
  }
}
