import { SLOT_COUNT } from "@karakuri/ltg";
import type { Board } from "../../board.ts";
import { type Rule, retrying } from "../../scheduler.ts";
import { aimRevive, sweep } from "../sweep.ts";
import { breach } from "./breach.ts";
import { isFeeble, mopUp } from "./mop-up.ts";
import { SlotAllocator } from "./slot-allocator.ts";
import { hasHost, ZombieGun } from "./zombie-gun.ts";

/** With fewer live slots, one more shot could end the match. */
const LAST_STAND_SLOTS = 32;
/** From here on, the count of live slots matters more than their strength. */
const ENDGAME_TURNS = 300;

function needsNumbers({ me, enemy, turnsLeft }: Board): boolean {
  const isNotAhead = me.alive <= enemy.alive;
  if (turnsLeft <= ENDGAME_TURNS) return isNotAhead && me.alive < SLOT_COUNT;
  return isNotAhead && me.alive < LAST_STAND_SLOTS;
}

/** The zombie rush, planned afresh from the real position before each shot, and mended when it is hit. */
export function adaptive(): Rule[] {
  const allocator = new SlotAllocator();
  const gun = new ZombieGun(allocator);
  const rules: Rule[] = [
    {
      name: "repair",
      when: (board) => allocator.hasCasualty(board),
      play: (board) => allocator.repair(board),
    },
    {
      name: "muster",
      when: needsNumbers,
      play: (board) => sweep(board, aimRevive(board), allocator.sweepSlots(board, "revive loop")),
    },
    { name: "mop up", when: isFeeble, play: mopUp(allocator) },
    { name: "shoot", when: hasHost, play: (board) => gun.shoot(board) },
    { name: "breach", when: (board) => !hasHost(board), play: (board) => breach(board, allocator) },
  ];
  return rules.map((rule) => ({ ...rule, play: retrying(rule.play) }));
}
