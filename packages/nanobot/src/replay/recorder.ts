import { GrowingList } from "@karakuri/runtime";
import { farPart, legAxis, legLength, nearPart, Op, opOf } from "../command.ts";
import type { Bot } from "../simulator/bot.ts";
import { Tag } from "./events.ts";

/** Collects the events of a run. Give `simulate` its `onStep`. */
export class ReplayRecorder {
  readonly events = new GrowingList(Uint8Array);

  readonly onStep = (bots: readonly Bot[]): void => {
    for (const bot of bots) this.record(bot);
    this.events.push(Tag.endStep);
  };

  private record(bot: Bot): void {
    const op = opOf(bot.command);
    switch (op) {
      case Op.Flip:
        this.events.push(Tag.flip);
        break;
      case Op.SMove:
      case Op.LMove:
        this.recordLeg(bot, 0);
        if (op === Op.LMove) this.recordLeg(bot, 1);
        break;
      case Op.Fission:
        this.beginNear(Tag.spawn, bot);
        this.events.push(bot.seeds[0]);
        break;
      case Op.FusionS:
      case Op.Halt:
        this.begin(Tag.leave, bot);
        break;
      case Op.Fill:
      case Op.Void:
        this.recordChange(op === Op.Fill ? Tag.fill : Tag.void, bot, false);
        break;
      case Op.GFill:
      case Op.GVoid:
        if (bot.partner === bot) this.recordChange(op === Op.GFill ? Tag.fill : Tag.void, bot, true);
        break;
    }
  }

  private recordLeg(bot: Bot, leg: number): void {
    const { command } = bot;
    this.begin(Tag.move, bot);
    for (let axis = 0; axis < 3; axis++)
      this.events.push(legAxis(command, leg) === axis ? legLength(command, leg) : 0);
  }

  private recordChange(tag: number, bot: Bot, isGroup: boolean): void {
    this.beginNear(tag, bot);
    for (let axis = 0; axis < 3; axis++) this.events.push(isGroup ? farPart(bot.command, axis) : 0);
  }

  private beginNear(tag: number, bot: Bot): void {
    this.begin(tag, bot);
    for (let axis = 0; axis < 3; axis++) this.events.push(nearPart(bot.command, axis));
  }

  private begin(tag: number, bot: Bot): void {
    this.events.push(tag);
    this.events.push(bot.id);
  }
}
