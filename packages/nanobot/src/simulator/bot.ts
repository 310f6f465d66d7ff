import type { Fault } from "@karakuri/core/records/simulation";
import type { Point } from "@karakuri/voxel";
import { type Command, WAIT } from "../command.ts";

export class Bot {
  /** The command of the step under way, and where it starts in the trace. */
  command: Command = WAIT;
  offset = 0;
  /** The region of a GFill or GVoid, as the cells of its least and greatest corners. */
  regionMin = 0;
  regionMax = 0;
  /** The cell that the command names, or moves to. */
  aim = 0;
  /** The first bot of its group, which acts for all; or its partner in a fusion. */
  partner: Bot = this;

  constructor(
    readonly id: number,
    readonly position: Point,
    /** The position, as a cell of `Matter`. */
    public cell: number,
    /** In rising order. */
    public seeds: number[],
  ) {}
}

/** Thrown to end a run at a broken rule. */
export class Violation extends Error {
  constructor(
    readonly rule: Fault["rule"],
    message: string,
    readonly bot?: Bot,
    readonly voxel?: Point,
  ) {
    super(message);
  }
}
