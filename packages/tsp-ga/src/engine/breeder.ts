import type { Random } from "@karakuri/runtime";
import { AbCycles } from "./ab-cycles.ts";
import { Blocks } from "./blocks.ts";
import { Brood } from "./brood.ts";
import { Child } from "./child.ts";
import type { Graph } from "./graph.ts";
import { Patcher } from "./patcher.ts";
import type { Population } from "./population.ts";

/** Stands in for the entropy loss of a child that loses none, which puts such children first. */
const LEAST_LOSS = 1e-8;
/** How far from a change to look for a patch, in cities along the tour. */
const PATCH_REACH = 30;
/** The largest cycles become centres of blocks: this share of them, and at least this many. */
const CENTRE_SHARE = 0.3;
const LEAST_CENTRES = 30;
/** The share of their joint gain that changes must keep once they are patched together. */
const KEPT_GAIN = 0.5;

/**
 * Edge assembly crossover (Nagata and Kobayashi, INFORMS Journal on Computing 25(2), 2013). Their tour takes one
 * child a generation. Here it takes the best few in proportion to its cycles, all at once, so the number of
 * generations does not grow with the number of cities.
 */
export class Breeder {
  private readonly graph: Graph;
  private readonly population: Population;
  private readonly cycles: AbCycles;
  private readonly blocks: Blocks;
  private readonly child: Child;
  private readonly patcher: Patcher;
  private readonly brood: Brood;
  private readonly bySize: Int32Array;
  /** How much shorter the mate is than the member. */
  private mateGain = 0;

  constructor(graph: Graph, population: Population) {
    this.graph = graph;
    this.population = population;
    this.cycles = new AbCycles(graph.size);
    this.blocks = new Blocks(this.cycles, graph.size);
    this.child = new Child(graph);
    this.patcher = new Patcher(graph, this.child);
    this.brood = new Brood(graph.size);
    this.bySize = new Int32Array(graph.size);
  }

  /**
   * Leaves in the population the change that makes a member better with edges of its mate, if there is one.
   *
   * @param inBlocks Whether a child takes a block of AB-cycles, or a single one.
   * @param intake Children to accept for each cycle.
   */
  breed(member: number, mate: number, inBlocks: boolean, intake: number, random: Random): void {
    const { child, cycles, population } = this;
    child.adopt(population.tours[member], random.below(this.graph.size));
    cycles.trace(child.links, child.order, population.tours[mate], random);
    population.differences[member] = cycles.difference;
    this.mateGain = population.lengths[member] - population.lengths[mate];
    this.brood.count = 0;
    if (inBlocks) this.tryBlocks(random);
    else this.trySingles();
    if (this.brood.count === 0) return;
    this.combine(Math.max(1, Math.floor(cycles.count * intake + random.float())));
    population.changeEnds[member] = child.save(population.changes[member], 0);
    population.gains[member] = child.gain;
    child.revert();
  }

  private trySingles(): void {
    const { child, cycles } = this;
    for (let cycle = 0; cycle < cycles.count; cycle++) {
      child.applyCycle(cycles, cycle);
      this.judge(cycles.edges(cycle));
    }
  }

  private tryBlocks(random: Random): void {
    const { child, cycles, blocks, bySize } = this;
    blocks.survey(child.position);
    for (let cycle = 0; cycle < cycles.count; cycle++) bySize[cycle] = cycle;
    const centres = Math.max(LEAST_CENTRES, Math.floor(cycles.count * CENTRE_SHARE));
    if (centres < cycles.count)
      bySize.subarray(0, cycles.count).sort((a, b) => cycles.edges(b) - cycles.edges(a));
    for (let i = 0; i < Math.min(centres, cycles.count); i++) {
      blocks.grow(bySize[i], random);
      let edges = 0;
      for (let j = 0; j < blocks.chosenCount; j++) {
        child.applyCycle(cycles, blocks.chosen[j]);
        edges += cycles.edges(blocks.chosen[j]);
      }
      this.judge(edges);
    }
  }

  /** Keeps the child if it is a shorter tour, scored by its gain for the diversity that it costs. */
  private judge(edgesFromMate: number): void {
    const { child } = this;
    const { tolerance } = this.graph;
    const copiesMate =
      2 * edgesFromMate >= this.cycles.difference && Math.abs(child.gain - this.mateGain) <= tolerance;
    if (!copiesMate && this.patcher.patch(PATCH_REACH, tolerance)) {
      this.brood.add(child, child.gain / Math.max(LEAST_LOSS, child.entropyLoss(this.population.counts)));
    }
    child.revert();
  }

  /** Changes that each leave one tour may together leave several, so they are patched again or thinned out. */
  private combine(wanted: number): void {
    const { child } = this;
    const made = this.brood.combine(child, wanted);
    if (made === 1 || this.patcher.patch(this.graph.size, child.gain * KEPT_GAIN)) return;
    child.revert();
    this.combine(made >> 1);
  }
}
