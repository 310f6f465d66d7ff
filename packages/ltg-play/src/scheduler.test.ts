import { Game, IDLE_MOVE, left } from "@karakuri/ltg";
import { expect, test, vi } from "vitest";
import { boardOf, SlotLost } from "./board.ts";
import { asLongAs, type Rule, retrying, Scheduler } from "./scheduler.ts";

/** The slots of the first moves; the scheduler's own idle move shows as -1. */
function slotsPlayed(rules: Rule[], turns: number, onFault = vi.fn()) {
  const game = new Game();
  const scheduler = new Scheduler(() => rules, boardOf(game, 0), onFault);
  return Array.from({ length: turns }, () => {
    const move = scheduler.nextMove();
    game.play(move);
    game.play(IDLE_MOVE);
    return move === IDLE_MOVE ? -1 : move.slot;
  });
}

const on = (...slots: number[]) => slots.map((slot) => left("I", slot));

test("an urgent rule pre-empts another, which goes on from where it was, and begins again when it ends", () => {
  const urgent = { name: "urgent", when: ({ turn }) => turn === 2 || turn === 3, play: () => on(9) };
  expect(slotsPlayed([urgent, { name: "work", play: () => on(1, 2, 3) }], 7)).toEqual([1, 9, 9, 2, 3, 1, 2]);
});

test("a resumed strategy sees the present turn", () => {
  function* play(board) {
    for (;;) yield left("I", board.turn);
  }
  expect(slotsPlayed([{ name: "clock", play }], 3)).toEqual([1, 2, 3]);
});

test("a strategy with no move passes the turn down", () => {
  expect(slotsPlayed([{ name: "empty", play: () => [] }], 2)).toEqual([-1, -1]);
});

function failing(error: Error) {
  return function* () {
    yield* on(1);
    throw error;
  };
}

test("a rule that throws is switched off for good, and reported unless it only lost a slot", () => {
  const onFault = vi.fn();
  const bug = new Error("bug");
  const rules = [
    { name: "lost", play: failing(new SlotLost(1)) },
    { name: "buggy", play: retrying(failing(bug)) },
  ];
  expect(slotsPlayed(rules, 4, onFault)).toEqual([1, 1, -1, -1]);
  expect(onFault.mock.calls).toEqual([[rules[1], bug]]);
});

test("a retrying strategy begins again after losing a slot", () => {
  expect(slotsPlayed([{ name: "lost", play: retrying(failing(new SlotLost(1))) }], 3)).toEqual([1, 1, 1]);
});

test("an illegal move is never sent", () => {
  const onFault = vi.fn();
  expect(slotsPlayed([{ name: "wild", play: () => on(256) }], 1, onFault)).toEqual([-1]);
  expect(onFault).toHaveBeenCalledOnce();
});

test("asLongAs drops the moves that are left", () => {
  const play = (board) => asLongAs(() => board.turn < 3, on(1, 2, 3));
  expect(slotsPlayed([{ name: "brief", play }], 3)).toEqual([1, 2, -1]);
});
