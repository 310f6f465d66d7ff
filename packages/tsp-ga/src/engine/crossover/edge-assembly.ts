import type { Random } from "@karakuri/runtime";
import type { Population } from "../evolution/population.ts";
import type { Graph } from "../graph/graph.ts";
import { AbCycles } from "./ab-cycles.ts";
import { Block2 } from "./block2.ts";
import { Child } from "./child.ts";
import { Offspring } from "./offspring.ts";
import { SubtourMerger } from "./subtour-merger.ts";

/** Stands in for the entropy loss of a child that loses none, which puts such children first. */
const LEAST_LOSS = 1e-8;
/**
 * How far from a change to look for an exchange that merges two subtours, in cities along the tour. A child that
 * gains several edges' length looks further: it has cut between clusters, which are best joined somewhere else.
 */
const MERGE_REACH = 8;
/** The largest cycles become centres of blocks: this share of them, and at least this many. */
const CENTRE_SHARE = 0.3;
const LEAST_CENTRES = 30;
/** The share of their joint gain that changes must keep once their subtours are merged. */
const KEPT_GAIN = 0.5;

/**
 * Edge assembly crossover (Nagata and Kobayashi, INFORMS Journal on Computing 25(2), 2013). Their tour takes one
 * child a generation. Here it takes the best few in proportion to its cycles, all at once, so the number of
 * generations does not grow with the number of cities.
 */
export class EdgeAssembly {
  private readonly graph: Graph;
  private readonly population: Population;
  private readonly cycles: AbCycles;
  private readonly blocks: Block2;
  private readonly child: Child;
  private readonly merger: SubtourMerger;
  private readonly offspring: Offspring;
  private readonly bySize: Int32Array;
  /** How much shorter the mate is than the member. */
  private mateGain = 0;
  private meanEdge = 0;

  constructor(graph: Graph, population: Population) {
    this.graph = graph;
    this.population = population;
    this.cycles = new AbCycles(graph.size);
    this.blocks = new Block2(this.cycles, graph.size);
    this.child = new Child(graph);
    this.merger = new SubtourMerger(graph, this.child);
    this.offspring = new Offspring(graph.size);
    this.bySize = new Int32Array(graph.size);
  }

  /**
   * Leaves in the population the change that makes a member better with edges of its mate, if there is one.
   *
   * @param useBlocks Whether a child's E-set is a block of AB-cycles, or a single one.
   * @param acceptance Children to accept for each cycle.
   */
  cross(member: number, mate: number, useBlocks: boolean, acceptance: number, random: Random): void {
    const { child, cycles, population } = this;
    child.copyParent(population.tours[member], random.below(this.graph.size));
    cycles.trace(child.links, child.order, population.tours[mate], random);
    population.differences[member] = cycles.difference;
    this.mateGain = population.lengths[member] - population.lengths[mate];
    this.meanEdge = population.lengths[member] / this.graph.size;
    this.offspring.count = 0;
    if (useBlocks) this.tryBlocks(random);
    else this.trySingleCycles();
    if (this.offspring.count === 0) return;
    this.combine(Math.max(1, Math.floor(cycles.count * acceptance + random.float())));
    population.changeEnds[member] = child.save(population.changes[member], 0);
    population.gains[member] = child.gain;
    child.revert();
  }

  private trySingleCycles(): void {
    const { child, cycles } = this;
    for (let cycle = 0; cycle < cycles.count; cycle++) {
      child.applyCycle(cycles, cycle);
      this.evaluate(cycles.edges(cycle));
    }
  }

  private tryBlocks(random: Random): void {
    const { child, cycles, blocks, bySize } = this;
    blocks.findJunctions(child.position);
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
      this.evaluate(edges);
    }
  }

  /** Keeps the child if it is a shorter tour, scored by its gain for the diversity that it costs. */
  private evaluate(edgesFromMate: number): void {
    const { child } = this;
    const { tolerance } = this.graph;
    const copiesMate =
      2 * edgesFromMate >= this.cycles.difference && Math.abs(child.gain - this.mateGain) <= tolerance;
    const scale = Math.max(1, child.gain / this.meanEdge);
    const reach = Math.min(this.graph.size, MERGE_REACH * scale * scale) | 0;
    if (!copiesMate && this.merger.merge(reach, tolerance)) {
      this.offspring.add(child, child.gain / Math.max(LEAST_LOSS, child.entropyLoss(this.population.counts)));
    }
    child.revert();
  }

  /** Changes that each leave one tour may together leave several, so they are merged again or thinned out. */
  private combine(wanted: number): void {
    const { child } = this;
    const made = this.offspring.combine(child, wanted);
    if (made === 1 || this.merger.merge(this.graph.size, child.gain * KEPT_GAIN)) return;
    child.revert();
    this.combine(made >> 1);
  }
}
