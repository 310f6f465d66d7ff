import { type Point, showPoint } from "@karakuri/voxel";
import { farPart, legAxis, legLength, nearPart, Op, opOf, seedCount } from "../command.ts";
import { type Bot, Violation } from "./bot.ts";
import type { Matter } from "./matter.ts";

/** Checks a step's commands against the state before the step, and notes on each bot what it aims at. */
export class Referee {
  /** For each cell, the last claim on it. A claim is a bot's turn, counted over the whole run from 1. */
  private claims: Int32Array | undefined;
  private firstClaim = 1;
  private bots: readonly Bot[] = [];
  /** Reported last, since a broken group or fusion explains an overlap better. */
  private clash: Violation | undefined;

  constructor(
    private readonly matter: Matter,
    private readonly resolution: number,
  ) {}

  check(bots: readonly Bot[], high: boolean): void {
    this.bots = bots;
    if (bots.length > 1) this.claims ??= new Int32Array(this.matter.cells.length);
    let hasGroups = false;
    for (let i = 0; i < bots.length; i++) {
      const op = opOf(bots[i].command);
      hasGroups ||= op === Op.GFill || op === Op.GVoid;
      this.claim(bots[i].cell, i);
      this.checkCommand(bots[i], op, i, high);
    }
    if (hasGroups) this.checkGroups();
    if (this.clash) throw this.clash;
    this.firstClaim += bots.length;
  }

  private checkCommand(bot: Bot, op: number, turn: number, high: boolean): void {
    switch (op) {
      case Op.SMove:
      case Op.LMove:
        this.checkMove(bot, op === Op.SMove ? 1 : 2, turn);
        break;
      case Op.Fill:
      case Op.Void:
        this.claim(this.aimNear(bot), turn);
        break;
      case Op.GFill:
      case Op.GVoid:
        this.aimRegion(bot);
        break;
      case Op.Fission:
        this.checkFission(bot, turn);
        break;
      case Op.FusionP:
      case Op.FusionS:
        this.checkFusion(bot, op === Op.FusionP ? Op.FusionS : Op.FusionP);
        break;
      case Op.Halt:
        this.checkHalt(bot, high);
        break;
    }
  }

  private claim(cell: number, turn: number): void {
    const { claims, bots, firstClaim } = this;
    if (bots.length === 1 || !claims) return;
    const other = claims[cell] - firstClaim;
    claims[cell] = firstClaim + turn;
    if (other < 0 || other === turn || this.clash) return;
    // A bot that only stands there is not the one to blame.
    const [culprit, victim] =
      cell === bots[turn].cell ? [bots[other], bots[turn]] : [bots[turn], bots[other]];
    const voxel = this.matter.pointOf(cell);
    const message = `bot ${victim.id} uses ${showPoint(voxel)} in the same step`;
    this.clash = new Violation("interference", message, culprit, voxel);
  }

  private checkMove(bot: Bot, legs: number, turn: number): void {
    const { cells, strides } = this.matter;
    const { command, position } = bot;
    let cell = bot.cell;
    for (let leg = 0; leg < legs; leg++) {
      const axis = legAxis(command, leg);
      const length = legLength(command, leg);
      const travelled = leg === 1 && axis === legAxis(command, 0) ? legLength(command, 0) : 0;
      const end = position[axis] + travelled + length;
      if (end < 0 || end >= this.resolution) {
        throw this.outside(bot, this.matter.pointOf(cell).with(axis, end) as Point);
      }
      const stride = length < 0 ? -strides[axis] : strides[axis];
      for (let left = Math.abs(length); left > 0; left--) {
        cell += stride;
        if (cells[cell] !== 0) throw this.blocked(bot, cell);
        this.claim(cell, turn);
      }
    }
    bot.aim = cell;
  }

  private aimNear(bot: Bot): number {
    const { command, position } = bot;
    const x = position[0] + nearPart(command, 0);
    const y = position[1] + nearPart(command, 1);
    const z = position[2] + nearPart(command, 2);
    bot.aim = this.cellInside(bot, x, y, z);
    return bot.aim;
  }

  private aimRegion(bot: Bot): void {
    const { command, position } = bot;
    const near = this.aimNear(bot);
    const fx = farPart(command, 0);
    const fy = farPart(command, 1);
    const fz = farPart(command, 2);
    const x = position[0] + nearPart(command, 0) + fx;
    const y = position[1] + nearPart(command, 1) + fy;
    const z = position[2] + nearPart(command, 2) + fz;
    const far = this.cellInside(bot, x, y, z);
    bot.regionMin = this.matter.cellAt(x - Math.max(fx, 0), y - Math.max(fy, 0), z - Math.max(fz, 0));
    bot.regionMax = near + far - bot.regionMin;
  }

  private cellInside(bot: Bot, x: number, y: number, z: number): number {
    if ((x | y | z) < 0 || Math.max(x, y, z) >= this.resolution) throw this.outside(bot, [x, y, z]);
    return this.matter.cellAt(x, y, z);
  }

  private checkFission(bot: Bot, turn: number): void {
    const cell = this.aimNear(bot);
    if (this.matter.cells[cell] !== 0) throw this.blocked(bot, cell);
    const needed = seedCount(bot.command) + 1;
    if (bot.seeds.length < needed) {
      throw new Violation(
        "seeds",
        `it takes ${needed} of the bot's seeds, and it has ${bot.seeds.length}`,
        bot,
      );
    }
    this.claim(cell, turn);
  }

  private checkFusion(bot: Bot, answer: number): void {
    const cell = this.aimNear(bot);
    const partner = this.bots.find((other) => other.cell === cell);
    if (!partner || opOf(partner.command) !== answer || this.aimNear(partner) !== bot.cell) {
      const voxel = this.matter.pointOf(cell);
      const wanted = answer === Op.FusionP ? "FusionP" : "FusionS";
      throw new Violation("fusion", `no bot at ${showPoint(voxel)} points back with ${wanted}`, bot, voxel);
    }
    bot.partner = partner;
  }

  private checkHalt(bot: Bot, high: boolean): void {
    if (this.bots.length > 1)
      throw new Violation("halt", `there are ${this.bots.length} bots; expected 1`, bot);
    if (bot.position.some((part) => part !== 0)) {
      throw new Violation("halt", `the bot is at ${showPoint(bot.position)}; expected (0,0,0)`, bot);
    }
    if (high) throw new Violation("halt", "the harmonics are High; expected Low", bot);
  }

  private checkGroups(): void {
    const { bots } = this;
    for (let turn = 0; turn < bots.length; turn++) {
      const bot = bots[turn];
      const op = opOf(bot.command);
      if (op !== Op.GFill && op !== Op.GVoid) continue;
      this.checkMember(bot, op);
      if (bot.partner === bot) this.claimRegion(bot, turn);
    }
  }

  private checkMember(bot: Bot, op: number): void {
    let members = 0;
    for (const other of this.bots) {
      if (other.regionMin !== bot.regionMin || other.regionMax !== bot.regionMax) continue;
      if (opOf(other.command) !== op) continue;
      if (members++ === 0) bot.partner = other;
      if (other !== bot && other.aim === bot.aim) {
        throw this.badGroup(bot, `bot ${other.id} names the same corner`);
      }
    }
    let corners = 1;
    let inside = true;
    for (let axis = 0; axis < 3; axis++) {
      const near = nearPart(bot.command, axis);
      const far = farPart(bot.command, axis);
      if (far !== 0) corners *= 2;
      inside &&= near * (near + far) <= 0;
    }
    if (inside) throw this.badGroup(bot, "the bot stands inside it");
    if (members !== corners) throw this.badGroup(bot, `${members} of its ${corners} corners have a bot`);
  }

  private claimRegion({ command, regionMin }: Bot, turn: number): void {
    const [xStride, yStride] = this.matter.strides;
    const depth = Math.abs(farPart(command, 2));
    for (let x = Math.abs(farPart(command, 0)); x >= 0; x--) {
      for (let y = Math.abs(farPart(command, 1)); y >= 0; y--) {
        const start = regionMin + x * xStride + y * yStride;
        for (let cell = start; cell <= start + depth; cell++) this.claim(cell, turn);
      }
    }
  }

  private badGroup(bot: Bot, problem: string): Violation {
    const [min, max] = [bot.regionMin, bot.regionMax].map((cell) => showPoint(this.matter.pointOf(cell)));
    return new Violation("group", `the region is ${min} to ${max}, and ${problem}`, bot);
  }

  private outside(bot: Bot, voxel: Point): Violation {
    const message = `${showPoint(voxel)} is outside the cube; expected 0 to ${this.resolution - 1}`;
    return new Violation("bounds", message, bot, voxel);
  }

  private blocked(bot: Bot, cell: number): Violation {
    const voxel = this.matter.pointOf(cell);
    return new Violation("blocked", `${showPoint(voxel)} is Full`, bot, voxel);
  }
}
