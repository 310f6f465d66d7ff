import { type Grid, type Point, showPoint } from "@karakuri/voxel";
import { farPart, legAxis, legLength, Op, opOf, seedCount } from "../command.ts";
import { Bot, Violation } from "./bot.ts";
import { ENERGY } from "./energy.ts";
import { Matter } from "./matter.ts";

/** The state of a run, and the effect on it of commands that have been checked. */
export class Swarm {
  readonly matter: Matter;
  /** By rising id. */
  bots: Bot[];
  high = false;
  /** All but the cost of the field. */
  workEnergy = 0;
  /** The bots of the last step, with its commands. */
  private actors: Bot[] = [];

  constructor(source: Grid, botLimit: number) {
    this.matter = new Matter(source);
    const seeds = Array.from({ length: botLimit - 1 }, (_, i) => i + 2);
    this.bots = [new Bot(1, [0, 0, 0], this.matter.cellAt(0, 0, 0), seeds)];
  }

  /** Carries out one step. `bots` is replaced, never changed, when bots come and go. */
  advance(): void {
    const actors = this.bots;
    this.actors = actors;
    this.workEnergy += ENERGY.bot * actors.length;
    for (let i = 0; i < actors.length; i++) this.apply(actors[i]);
  }

  checkGrounded(): void {
    const cell = this.high ? -1 : this.matter.settle();
    if (cell < 0) return;
    const voxel = this.matter.pointOf(cell);
    const culprit =
      this.actors.find((bot) => this.touchesAdrift(bot)) ??
      this.actors.find((bot) => opOf(bot.command) === Op.Flip);
    const message = `${showPoint(voxel)} is not grounded, and the harmonics are Low`;
    throw new Violation("ungrounded", message, culprit, voxel);
  }

  private apply(bot: Bot): void {
    switch (opOf(bot.command)) {
      case Op.SMove:
        this.fly(bot, 0);
        break;
      case Op.LMove:
        this.fly(bot, 0);
        this.fly(bot, 1);
        this.workEnergy += ENERGY.turn;
        break;
      case Op.Fill:
        this.workEnergy += this.matter.fill(bot.aim) ? ENERGY.fill : ENERGY.refill;
        break;
      case Op.Void:
        this.workEnergy += this.matter.clear(bot.aim) ? ENERGY.void : ENERGY.revoid;
        break;
      case Op.GFill:
      case Op.GVoid:
        if (bot.partner === bot) this.applyRegion(bot);
        break;
      case Op.Flip:
        this.high = !this.high;
        break;
      case Op.Fission:
        this.split(bot);
        break;
      case Op.FusionP:
        this.merge(bot);
        break;
      case Op.Halt:
        this.bots = [];
        break;
    }
  }

  private fly(bot: Bot, leg: number): void {
    const length = legLength(bot.command, leg);
    bot.position[legAxis(bot.command, leg)] += length;
    bot.cell = bot.aim;
    this.workEnergy += ENERGY.move * Math.abs(length);
  }

  private applyRegion({ command, regionMin }: Bot): void {
    const { matter } = this;
    const [xStride, yStride] = matter.strides;
    const filling = opOf(command) === Op.GFill;
    const width = Math.abs(farPart(command, 0)) + 1;
    const height = Math.abs(farPart(command, 1)) + 1;
    const depth = Math.abs(farPart(command, 2)) + 1;
    let changed = 0;
    for (let layer = 0; layer < height; layer++) {
      // Links point down, so building upwards and clearing downwards leaves the fewest voxels loose.
      const y = filling ? layer : height - 1 - layer;
      for (let x = 0; x < width; x++) {
        const start = regionMin + x * xStride + y * yStride;
        for (let cell = start; cell < start + depth; cell++) {
          if (filling ? matter.fill(cell) : matter.clear(cell)) changed++;
        }
      }
    }
    const unchanged = width * height * depth - changed;
    this.workEnergy += filling
      ? changed * ENERGY.fill + unchanged * ENERGY.refill
      : changed * ENERGY.void + unchanged * ENERGY.revoid;
  }

  private split(parent: Bot): void {
    const [id, ...seeds] = parent.seeds.splice(0, seedCount(parent.command) + 1);
    const child = new Bot(id, this.matter.pointOf(parent.aim), parent.aim, seeds);
    this.bots = [...this.bots, child].sort((a, b) => a.id - b.id);
    this.workEnergy += ENERGY.fission;
  }

  private merge(primary: Bot): void {
    const { partner } = primary;
    primary.seeds = [...primary.seeds, partner.id, ...partner.seeds].sort((a, b) => a - b);
    this.bots = this.bots.filter((bot) => bot !== partner);
    this.workEnergy -= ENERGY.fission;
  }

  /** Whether a bot has just filled or voided a voxel in or beside the part that floats. */
  private touchesAdrift(bot: Bot): boolean {
    const op = opOf(bot.command);
    if (op < Op.Fill) return false;
    const corners = op < Op.GFill ? [bot.aim, bot.aim] : [bot.regionMin, bot.regionMax];
    const [min, max] = corners.map((cell) => this.matter.pointOf(cell));
    return [0, 1, 2].some((axis) =>
      this.holdsAdrift(min.with(axis, min[axis] - 1) as Point, max.with(axis, max[axis] + 1) as Point),
    );
  }

  private holdsAdrift(min: Point, max: Point): boolean {
    for (let x = min[0]; x <= max[0]; x++) {
      for (let y = min[1]; y <= max[1]; y++) {
        for (let z = min[2]; z <= max[2]; z++)
          if (this.matter.isAdrift(this.matter.cellAt(x, y, z))) return true;
      }
    }
    return false;
  }
}
