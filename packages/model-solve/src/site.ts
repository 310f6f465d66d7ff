import type { Grid } from "@karakuri/voxel";
import { Airspace } from "./flight/airspace.ts";
import { Router } from "./flight/router.ts";
import type { Meter } from "./meter.ts";
import { Lattice } from "./space/lattice.ts";

/** The large arrays that all of a thread's attempts use in turn. */
export class Buffers {
  readonly lattice: Lattice;
  readonly router: Router;
  readonly airspace: Airspace;

  constructor(resolution: number) {
    this.lattice = new Lattice(resolution);
    this.router = new Router(this.lattice);
    this.airspace = new Airspace(this.lattice);
  }
}

/** A model to take apart, wholly or down to a grounded part of it. */
export class Site {
  readonly lattice: Lattice;
  readonly router: Router;
  /** 1 for each cell to remove. */
  readonly doomed: Uint8Array;
  /** 1 for each cell that must stay. */
  readonly kept: Uint8Array | undefined;
  private readonly untouched: Airspace;

  constructor(
    private readonly buffers: Buffers,
    model: Grid,
    part?: Grid,
  ) {
    const { lattice, router } = buffers;
    const full = lattice.mask(model);
    const kept = part && lattice.mask(part);
    this.lattice = lattice;
    this.router = router;
    this.kept = kept;
    this.doomed = kept ? full.map((value, cell) => value - kept[cell]) : full;
    this.untouched = Airspace.around(lattice, full);
  }

  /** The air around the model before any work. Each call resets, and gives, the thread's one airspace. */
  freshAirspace(meter: Meter): Airspace {
    const { airspace } = this.buffers;
    meter.spend(this.lattice.size >> 2);
    airspace.freeFrom.set(this.untouched.freeFrom);
    return airspace;
  }
}
