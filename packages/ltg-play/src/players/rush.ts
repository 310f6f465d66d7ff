import { type Card, left, type Move, right } from "@karakuri/ltg";
import type { Rule } from "../scheduler.ts";

/** Applies the field to field 0. */
const FETCH = "<K <S >get >zero";
/** Copies the gun from slot 2 and fires it. */
const FIRE = ">zero <succ <succ <get >zero";

/** Each row is a slot and its moves: `<c` is a left move, `>c` a right move, and `*n` repeats. */
const PLAN: [slot: number, moves: string][] = [
  // Two attacks of 8192 kill the enemy's slot 255, which will host the zombies.
  [0, ">zero <succ <dbl*13"],
  [1, `>attack >zero >zero ${FETCH}`],
  [1, `>zero <succ <attack >zero ${FETCH}`],
  // Slot 1 gets the loop F(i) = help i i 8192, then F(i + 1). It finds itself by `copy 1`.
  [0, "<K"],
  [1, `>S >help >I <S ${FETCH} <S`],
  [0, "<put >copy <K <S <K <S >K <K <S >succ >zero"],
  [1, `${FETCH} <S >succ`],
  // Slot 2 gets the gun, which plants a zombie that runs F on the number in slot 0.
  [0, "<S"],
  [2, `>zombie >zero <K <S ${FETCH} <K <S >K <K <S >get`],
  // Four shots, from 0, 192, 66 and 132. The last uses up the gun.
  [0, "<put >zero"],
  [3, FIRE],
  [0, "<succ <dbl <succ <dbl*6"],
  [3, FIRE],
  [0, "<put >zero <succ <dbl*5 <succ <dbl"],
  [3, FIRE],
  [0, "<dbl"],
  [2, ">zero"],
];

function planMoves(): Move[] {
  return PLAN.flatMap(([slot, moves]) =>
    moves.split(" ").flatMap((word) => {
      const [card, times = 1] = word.slice(1).split("*");
      const move = word.startsWith("<") ? left(card as Card, slot) : right(slot, card as Card);
      return new Array<Move>(Number(times)).fill(move);
    }),
  );
}

/** A fixed plan that kills an idle opponent in 110 turns. It never looks at the board, and idles afterwards. */
export function rush(): Rule[] {
  const remaining = planMoves().values();
  return [{ name: "plan", play: () => remaining }];
}
