import type { Point } from "@karakuri/voxel";
import { BandedSystem } from "./banded-system.ts";

const MAX_HALVINGS = 12;
/** Newton's method stops when a step gains less than this share of a segment. */
const LEAST_GAIN = 1e-4;
/** Neighbouring segments are kept in proportion, by springs of this stiffness beside that of bending. */
const EVENNESS = 4;
/** Keeps the equations well posed, and steps short where nothing else does. */
const DAMPING = 1e-3;

/** A plane that a point of a segment must stay in front of: `normal · point ≥ offset`. */
export interface Contact {
  segment: number;
  share: number;
  normal: Point;
  offset: number;
}

/** Forces are in units of the band's tension. */
export interface BandTerms {
  /** The nodes that do not move. */
  pins: Set<number>;
  /** The segments keep about these proportions. */
  lengths: number[];
  contacts: Contact[];
  /** For each segment, the force for each unit of depth behind a contact's plane. */
  contactStiffness: number[];
  /** The most that the band should bend, as 1 over a radius. */
  curvature: number;
  /** The most that it should turn at one node, however long the segments there are. */
  maxTurn: number;
  /** The moment for each unit of curvature beyond those. */
  rigidity: number;
}

/** The length of a chain of nodes, plus quadratic penalties for contacts, tight bends and uneven segments. */
export class BandEnergy {
  /** Counts nodes visited, for a budget. */
  work = 0;
  private readonly count: number;
  private readonly spacing: number;
  private readonly system: BandedSystem;
  private readonly lengths: Float64Array;
  private readonly tangents: Float64Array;
  private readonly slope = new Float64Array(9);

  constructor(private readonly terms: BandTerms) {
    const count = terms.lengths.length + 1;
    this.count = count;
    this.spacing = terms.lengths.reduce((sum, length) => sum + length) / terms.lengths.length;
    this.system = new BandedSystem(count);
    this.lengths = new Float64Array(count - 1);
    this.tangents = new Float64Array(3 * (count - 1));
  }

  /** Moves the nodes, given as x, y and z in turn, downhill by Gauss–Newton steps. */
  minimise(nodes: Float64Array, maxSteps: number): void {
    const { system, terms } = this;
    const step = new Float64Array(nodes.length);
    const tried = new Float64Array(nodes.length);
    for (let steps = 0; steps < maxSteps; steps++) {
      system.clear();
      const energy = this.evaluate(nodes, system);
      for (let node = 0; node < this.count; node++) system.addStiffness(node, 0, DAMPING / this.spacing);
      for (const node of terms.pins) system.pin(node);
      system.solve(step);
      let gain = Number.NaN;
      for (let halvings = 0; !(gain > 0); halvings++) {
        if (halvings > MAX_HALVINGS) return;
        for (let i = 0; i < nodes.length; i++) tried[i] = nodes[i] + step[i] / (1 << halvings);
        gain = energy - this.evaluate(tried);
      }
      nodes.set(tried);
      if (gain < LEAST_GAIN * this.spacing) return;
    }
  }

  /** The energy. Its slopes go into `system`, if there is one. */
  private evaluate(nodes: Float64Array, system?: BandedSystem): number {
    let energy = 0;
    for (let segment = 0; segment < this.count - 1; segment++) energy += this.stretch(nodes, segment, system);
    for (let node = 1; node < this.count - 1; node++)
      energy += this.bend(node, system) + this.unevenness(node, system);
    for (const contact of this.terms.contacts) energy += this.press(nodes, contact, system);
    this.work += this.count * (system ? 12 : 1);
    return energy;
  }

  private stretch(nodes: Float64Array, segment: number, system?: BandedSystem): number {
    const { tangents } = this;
    const at = 3 * segment;
    let squared = 0;
    for (let i = at; i < at + 3; i++) {
      tangents[i] = nodes[i + 3] - nodes[i];
      squared += tangents[i] * tangents[i];
    }
    const length = Math.sqrt(squared);
    this.lengths[segment] = length;
    for (let i = at; i < at + 3; i++) tangents[i] /= length;
    if (!system) return length;
    for (let i = at; i < at + 3; i++) {
      system.gradient[i] -= tangents[i];
      system.gradient[i + 3] += tangents[i];
    }
    system.addStiffness(segment, 0, 1 / length);
    system.addStiffness(segment + 1, 0, 1 / length);
    system.addStiffness(segment + 1, 1, -1 / length);
    return length;
  }

  private bend(node: number, system?: BandedSystem): number {
    const { tangents, slope } = this;
    const { curvature, maxTurn, rigidity } = this.terms;
    const at = 3 * node;
    const before = this.lengths[node - 1];
    const after = this.lengths[node];
    const cosine =
      tangents[at] * tangents[at - 3] +
      tangents[at + 1] * tangents[at - 2] +
      tangents[at + 2] * tangents[at - 1];
    const allowed = Math.min((curvature * (before + after)) / 2, maxTurn);
    if (cosine > 1 - (allowed * allowed) / 2.5) return 0;
    const turn = Math.acos(Math.max(cosine, -1));
    const excess = turn - allowed;
    if (!(excess > 0)) return 0;
    // As in a real rod, a longer stretch bends more easily. This is what lets a loop grow.
    const stiffness = (2 * rigidity) / (before + after);
    const easing = ((allowed < maxTurn ? curvature : 0) + excess / (before + after)) / 2;
    if (system) {
      const sine = Math.max(Math.sin(turn), 1e-9);
      for (let axis = 0; axis < 3; axis++) {
        const into = tangents[at - 3 + axis];
        const out = tangents[at + axis];
        slope[axis] = (out - cosine * into) / (sine * before) + easing * into;
        slope[6 + axis] = (cosine * out - into) / (sine * after) - easing * out;
        slope[3 + axis] = -slope[axis] - slope[6 + axis];
      }
      system.addResidual(node - 1, 3, slope, excess, stiffness);
      this.stiffenSideways(system, node, (stiffness * excess) / turn);
    }
    return (stiffness * excess * excess) / 2;
  }

  /** A bend also tightens when its node leaves the bend's plane, which the slope alone does not show. */
  private stiffenSideways(system: BandedSystem, node: number, stiffness: number): void {
    const first = 1 / this.lengths[node - 1];
    const last = 1 / this.lengths[node];
    const middle = -first - last;
    system.addStiffness(node - 1, 0, stiffness * first * first);
    system.addStiffness(node, 0, stiffness * middle * middle);
    system.addStiffness(node, 1, stiffness * middle * first);
    system.addStiffness(node + 1, 0, stiffness * last * last);
    system.addStiffness(node + 1, 1, stiffness * last * middle);
    system.addStiffness(node + 1, 2, stiffness * last * first);
  }

  private unevenness(node: number, system?: BandedSystem): number {
    const { tangents, slope } = this;
    const { pins, rigidity, lengths } = this.terms;
    if (pins.has(node)) return 0;
    const difference = this.lengths[node] / lengths[node] - this.lengths[node - 1] / lengths[node - 1];
    const spacing = (lengths[node] + lengths[node - 1]) / 2;
    const stiffness = EVENNESS * (spacing + rigidity / spacing);
    if (system) {
      for (let axis = 0; axis < 3; axis++) {
        slope[axis] = tangents[3 * node - 3 + axis] / lengths[node - 1];
        slope[6 + axis] = tangents[3 * node + axis] / lengths[node];
        slope[3 + axis] = -slope[axis] - slope[6 + axis];
      }
      system.addResidual(node - 1, 3, slope, difference, stiffness);
    }
    return (stiffness * difference * difference) / 2;
  }

  private press(
    nodes: Float64Array,
    { segment, share, normal, offset }: Contact,
    system?: BandedSystem,
  ): number {
    const { slope } = this;
    let depth = offset;
    for (let axis = 0, at = 3 * segment; axis < 3; axis++, at++) {
      depth -= normal[axis] * (nodes[at] + share * (nodes[at + 3] - nodes[at]));
    }
    if (depth <= 0) return 0;
    if (system) {
      for (let axis = 0; axis < 3; axis++) {
        slope[axis] = (share - 1) * normal[axis];
        slope[3 + axis] = -share * normal[axis];
      }
      system.addResidual(segment, 2, slope, depth, this.terms.contactStiffness[segment]);
    }
    return (this.terms.contactStiffness[segment] * depth * depth) / 2;
  }
}
