import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { CARD_NAMES, Game, IDLE_MOVE, left, type Move, printValue, right } from "./index.ts";
import { referenceState } from "./testing/reference.ts";

/** `<c` is a left move, `>c` a right move, and `*n` repeats. */
function moves(slot: number, text: string): Move[] {
  return text.split(" ").flatMap((word) => {
    const [card, times = 1] = word.slice(1).split("*");
    return Array(Number(times)).fill(word[0] === "<" ? left(card, slot) : right(slot, card));
  });
}

/** Player 0 moves, and player 1 idles. */
function solo(game: Game, ...scripts: Move[][]) {
  for (const move of scripts.flat()) {
    game.play(move);
    game.play(IDLE_MOVE);
  }
  return game;
}

function gameWith(own: Record<number, number>, enemy: Record<number, number> = {}) {
  const game = new Game();
  for (const [seat, vitalities] of [own, enemy].entries())
    for (const [slot, vitality] of Object.entries(vitalities)) game.players[seat].set(Number(slot), vitality);
  return game;
}

const field = (game: Game, slot: number, seat = 0) => printValue(game.players[seat].fields[slot]);
const FETCH = "<K <S >get >zero";
const HUNDRED = ">zero <succ <dbl <succ <dbl*3 <succ <dbl*2";

describe("cards", () => {
  test("numbers stop at 65535", () => {
    expect(field(solo(new Game(), moves(0, ">zero <succ <dbl*16 <succ")), 0)).toBe("65535");
  });

  test("attack pays, and hits the facing slot for nine tenths", () => {
    const { players } = solo(new Game(), moves(0, HUNDRED), moves(1, `>attack >zero >zero ${FETCH}`));
    expect([players[0].vitality[0], players[1].vitality[255]]).toEqual([9900, 9910]);
  });

  test("the payment stays when the target is bad", () => {
    const { players } = solo(new Game(), moves(0, HUNDRED), moves(1, `>attack >zero >I ${FETCH}`));
    expect([players[0].vitality[0], players[1].vitality[255]]).toEqual([9900, 10000]);
  });

  test.each([
    [100, 0],
    [101, 111],
    [99, 99],
    [65530, 65535],
  ])("help 0 0 100 takes a vitality of %i to %i", (before, after) => {
    const game = solo(gameWith({ 0: before }), moves(0, HUNDRED), moves(1, `>help >zero >zero ${FETCH}`));
    expect(game.players[0].vitality[0]).toBe(after);
  });

  test("a dead slot keeps its field, which copy reads and get does not", () => {
    const game = solo(new Game(), moves(0, ">K"));
    game.players[0].set(0, 0);
    game.play(right(1, "get"));
    game.play(right(1, "copy"));
    expect([game.play(right(1, "zero")), game.play(right(1, "zero"))]).toEqual([false, true]);
    expect([field(game, 1), field(game, 1, 1)]).toEqual(["I", "K"]);
  });

  test("a move on a dead slot clears it", () => {
    const game = solo(new Game(), moves(0, ">K"));
    game.players[0].set(0, 0);
    expect(field(solo(game, moves(0, "<K")), 0)).toBe("I");
  });
});

test("the limit of 1000 applications stops a loop after 167 rounds, and keeps what they did", () => {
  const game = solo(new Game(), moves(0, ">S >dec >get <S >I >zero"));
  expect([game.players[1].vitality[255], field(game, 0)]).toEqual([9833, "I"]);
});

describe("a zombie", () => {
  const plant = (card: string) => [
    moves(0, `>${card} <K <S <K <S >K >zero`),
    moves(1, `>zombie >zero ${FETCH}`),
  ];

  test("runs as its slot's owner, with inc and dec turned round, and then lies dead", () => {
    const harmed = solo(gameWith({}, { 255: 0 }), ...plant("inc"));
    expect([harmed.players[1].vitality[0], harmed.players[1].vitality[255]]).toEqual([9999, 0]);
    expect(field(harmed, 255, 1)).toBe("I");
    expect(solo(gameWith({}, { 255: 0 }), ...plant("dec")).players[0].vitality[255]).toBe(10001);
  });

  test("cannot be planted in a live slot", () => {
    expect(solo(new Game(), ...plant("inc")).players[1].vitality[0]).toBe(10000);
  });
});

test("the match ends at the turn limit, after player 1 has moved", () => {
  const game = solo(new Game(2), [IDLE_MOVE]);
  game.play(IDLE_MOVE);
  expect(game.isOver).toBe(false);
  game.play(IDLE_MOVE);
  expect([game.isOver, game.turns, game.leader]).toEqual([true, 2, null]);
});

test("agrees with a plain second implementation on random play", () => {
  // Lone random moves almost never finish a call, so the play is made of phrases that do.
  const phrase = fc.oneof(
    fc.constantFrom(...CARD_NAMES).chain((card) => fc.constantFrom(`<${card}`, `>${card}`, `<K <S >${card}`)),
    fc.constantFrom(FETCH, "<put >zero <succ <dbl*3", ">zero", "<put >S >dec >get <S >I"),
    fc.constantFrom("zombie", "attack >zero", "help >zero").map((call) => `<put >${call} >zero ${FETCH}`),
    fc.constantFrom("inc", "dec", "revive", "copy").map((card) => `<put >${card} <K <S <K <S >K >zero`),
  );
  const script = fc
    .array(fc.tuple(fc.nat(2), phrase), { minLength: 30, maxLength: 60 })
    .map((phrases) => phrases.flatMap(([slot, text]) => moves(slot, text)));
  const side = fc
    .array(fc.constantFrom(0, 1, 8, 9, 200, 10000, 65535), { minLength: 2, maxLength: 2 })
    .map(([first, last]) => [first || 1, ...Array(254).fill(10000), last < 10 ? 0 : last]);
  fc.assert(
    fc.property(side, side, script, script, (own, enemy, first, second) => {
      const played = first.flatMap((move, i) => [move, second[i] ?? IDLE_MOVE]);
      const game = gameWith(own, enemy);
      for (const move of played) game.play(move);
      const state = game.players.map(({ fields, vitality }) =>
        fields.map((value, slot) => `${vitality[slot]},${printValue(value, Infinity)}`),
      );
      expect(state).toEqual(referenceState([own, enemy], played));
      for (const { alive, vitality } of game.players)
        expect(alive).toBe(vitality.filter((v) => v > 0).length);
    }),
    { seed: 2011, numRuns: 120 },
  );
});
