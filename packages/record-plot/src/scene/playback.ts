import type { ReplayRecord } from "@karakuri/core/records/replay";
import { ENERGY, ReplayPlayer, totalEnergy } from "@karakuri/nanobot/replay";
import { type Box, cellIndex, type Grid, modelFromRecord, type Point } from "@karakuri/voxel";

/** A nanobot run that can be wound to any step. */
export class Playback {
  /** The voxels as they stand. It is changed in place. */
  readonly grid: Grid;
  /** Hears of each box in which voxels may have changed. */
  onChange: (box: Box) => void = () => {};
  private player: ReplayPlayer;
  private voxelEnergy = 0;
  /** Where the bots stood one step ago. */
  private before = new Map<number, Point>();

  constructor(
    private readonly source: ReplayRecord["source"],
    private readonly events: Int8Array,
  ) {
    this.grid = modelFromRecord(source);
    this.player = new ReplayPlayer(events);
  }

  get step(): number {
    return this.player.step;
  }

  get high(): boolean {
    return this.player.high;
  }

  /** What the steps so far have cost. */
  get energy(): bigint {
    const { step: steps, highSteps, botEnergy } = this.player;
    const total = totalEnergy(
      { resolution: this.grid.resolution, steps, highSteps },
      botEnergy + this.voxelEnergy,
    );
    return BigInt(total.exactEnergy ?? total.energy);
  }

  /** Where the bots are, a fraction of the way through the last step. */
  bots(fraction = 1): Point[] {
    return [...this.player.bots].map(([id, to]) => {
      const from = this.before.get(id) ?? to;
      return to.map((end, axis) => from[axis] + (end - from[axis]) * fraction) as Point;
    });
  }

  seek(step: number): void {
    if (step < this.step) this.rewind();
    while (this.step < step) {
      if (this.step === step - 1) this.before = new Map(this.player.bots);
      if (!this.player.advance(this.change)) return;
    }
  }

  private rewind(): void {
    const last = this.grid.resolution - 1;
    this.grid.cells.set(modelFromRecord(this.source).cells);
    this.player = new ReplayPlayer(this.events);
    this.voxelEnergy = 0;
    this.before.clear();
    this.onChange({ min: [0, 0, 0], max: [last, last, last] });
  }

  private readonly change = (box: Box, full: boolean): void => {
    const { min, max } = box;
    const { cells } = this.grid;
    const [ifVoid, ifFull] = full ? [ENERGY.fill, ENERGY.refill] : [ENERGY.revoid, ENERGY.void];
    for (let x = min[0]; x <= max[0]; x++) {
      for (let y = min[1]; y <= max[1]; y++) {
        const row = cellIndex(this.grid, x, y, 0);
        for (let i = row + min[2]; i <= row + max[2]; i++) {
          this.voxelEnergy += cells[i] === 0 ? ifVoid : ifFull;
          cells[i] = full ? 1 : 0;
        }
      }
    }
    this.onChange(box);
  };
}
