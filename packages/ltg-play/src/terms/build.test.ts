import { CARD_NAMES, Game, IDLE_MOVE, left, printValue } from "@karakuri/ltg";
import fc from "fast-check";
import { expect, test } from "vitest";
import { boardOf, SlotLost } from "../board.ts";
import { build } from "./build.ts";
import { compile } from "./compile.ts";
import { movesBetween, movesToNumber } from "./numbers.ts";
import { type Term, via } from "./term.ts";

/** Builds a term as player 0, and returns how many moves that took. */
function run(game: Game, slot: number, term: Term, afterMove = (_count: number) => {}) {
  let count = 0;
  for (const move of build(boardOf(game, 0), slot, term)) {
    game.play(move);
    game.play(IDLE_MOVE);
    afterMove(++count);
  }
  return count;
}

const field = (game: Game, slot: number) => printValue(game.players[0].fields[slot]);

/** Terms in which no card gets its last argument, so that they print as they are written. */
const { inert } = fc.letrec((tie) => ({
  inert: fc.oneof(
    { maxDepth: 4 },
    fc.constantFrom(...CARD_NAMES),
    fc.integer({ min: 1, max: 65535 }),
    fc.tuple(fc.constantFrom("K", "S", "zombie"), tie("inert")),
    fc.tuple(fc.constantFrom("S", "attack", "help"), tie("inert"), tie("inert")),
  ),
}));

function spell(term): string {
  if (!Array.isArray(term)) return String(term);
  return term.map((part, i) => (i === 0 ? part : `(${spell(part)})`)).join("");
}

test("any term is built, also when its slot and its scratch slot are spoilt on the way", () => {
  fc.assert(
    fc.property(inert, inert, fc.nat(60), fc.constantFrom(2, 5), (first, second, when, spoilt) => {
      const game = new Game();
      const term = ["S", first, via(2, second)];
      const length = compile(5, term).length;
      run(game, 5, term, (count) => {
        if (count !== when || count >= length) return;
        game.play(left("help", spoilt));
        game.play(IDLE_MOVE);
      });
      expect(field(game, 5)).toBe(spell(["S", first, second]));
    }),
    { seed: 7, numRuns: 200 },
  );
});

test("what is intact is used again", () => {
  const game = new Game();
  expect([66, 66, 132, ["K", 132], 3].map((term) => run(game, 0, term))).toEqual([9, 0, 1, 1, 5]);
});

test("a call runs each time that it is built, and fetches its argument in four moves", () => {
  const game = new Game();
  const attack = ["attack", 0, 0, via(0, 1024)];
  expect([run(game, 1, attack), run(game, 1, attack)]).toEqual([12 + 7, 7]);
  expect(game.players[1].vitality[255]).toBe(10000 - 2 * 921);
});

test("a call inside a term runs once", () => {
  const game = new Game();
  run(game, 1, [
    ["inc", 3],
    ["K", 5],
  ]);
  expect([game.players[0].vitality[3], field(game, 1)]).toEqual([10001, "K(5)"]);
});

test.each([0, 1])("it gives up when slot %i, which it needs, is dead", (slot) => {
  const game = new Game();
  game.players[0].set(slot, 0);
  expect(() => run(game, 1, ["K", via(0, 9)])).toThrow(new SlotLost(slot));
});

test.each([
  [65536, /whole number/],
  ["Zero", /not a card/],
  [via(0, ["inc", 0]), /touches a slot/],
  [via(1, 5), /same slot/],
  [via(2, ["S", "I", via(1, 5)]), /same slot/],
])("%j is refused", (term, message) => {
  expect(() => compile(1, term)).toThrow(message);
});

test("the planner's counts of moves are those of the compiler", () => {
  fc.assert(
    fc.property(fc.nat(255), fc.nat(255), (from, to) => {
      const game = new Game();
      expect([run(game, 0, from), run(game, 0, to)]).toEqual([movesToNumber(from), movesBetween(from, to)]);
    }),
    { seed: 7 },
  );
});
