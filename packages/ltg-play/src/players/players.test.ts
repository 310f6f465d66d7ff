import { CARD_NAMES, type Game, left, right } from "@karakuri/ltg";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { build, duel, PLAYERS, type Player } from "../index.ts";
import { SWEEP_REACH, sweep } from "./sweep.ts";

const { adaptive, idle, sniper } = PLAYERS;

const outcome = (game: Game) => ({ winner: game.leader, isKnockout: game.isKnockout });
const knockoutBy = (winner: number) => ({ winner, isKnockout: true });

/** The adaptive player against an idle one, with the board changed by hand after each of the latter's moves. */
function tampered(tamper: (game: Game) => void, maxTurns: number) {
  return duel(adaptive, idle, { maxTurns, onMove: (_, game) => game.mover === 0 && tamper(game) });
}

test.each(["adaptive", "rush"])("%s kills an idle player in 110 turns, or 111 as player 1", (name) => {
  const games = [duel(PLAYERS[name], idle), duel(idle, PLAYERS[name])];
  expect(games.map(outcome)).toEqual([knockoutBy(0), knockoutBy(1)]);
  expect(games.map((game) => game.turns)).toEqual([110, 111]);
});

describe("sniper", () => {
  test("kills slot 0, and kills it again on the turn after each revival", () => {
    const reviver: Player = () => [
      {
        name: "revive",
        when: ({ me }) => me.vitality[0] <= 0,
        play: (board) => build(board, 9, ["revive", 0]),
      },
    ];
    const seen = new Set();
    duel(sniper, reviver, {
      maxTurns: 300,
      onMove: (_, game) => game.turns > 100 && seen.add(`${game.mover}: ${game.players[1].vitality[0]}`),
    });
    expect(seen).toEqual(new Set(["0: 0", "0: 1", "1: 0"]));
  });

  test("goes on to kill every slot of an idle player", () => {
    expect(outcome(duel(sniper, idle))).toEqual(knockoutBy(0));
  });

  test("turns to reviving its even slots if its opening is spoilt", () => {
    const { players } = duel(sniper, idle, {
      maxTurns: 100,
      onMove(_, game) {
        if (game.movesPlayed === 20) for (const slot of [0, 6, 7]) game.players[0].set(slot, 0);
      },
    });
    expect([0, 6, 7].map((slot) => players[0].vitality[slot])).toEqual([1, 1, 0]);
  });
});

test("a sweep reaches as many slots as it is aimed for", () => {
  const moves = (board) =>
    sweep(board, { card: "dec", advance: "succ", start: 3 }, { scratch: 0, loop: 1, trigger: 2 });
  const once: Player = () => [
    { name: "sweep", when: ({ enemy }) => enemy.vitality[252] === 10000, play: moves },
  ];
  const { players } = duel(once, idle, { maxTurns: 100 });
  expect(players[1].vitality.filter((vitality) => vitality === 9999)).toHaveLength(SWEEP_REACH);
});

describe("adaptive", () => {
  test.each(["sniper", "rush"])("beats %s in both seats", (name) => {
    const games = [duel(adaptive, PLAYERS[name]), duel(PLAYERS[name], adaptive)];
    expect(games.map(outcome)).toEqual([knockoutBy(0), knockoutBy(1)]);
  });

  test("recovers whenever its working slots are killed and wiped", () => {
    for (let turn = 1; turn < 110; turn += 12) {
      const game = tampered(({ turns, players: [own] }) => {
        if (turns !== turn) return;
        for (const slot of [0, 1, 2, 3, 160]) own.set(slot, turn % 8 === 1 ? 0 : -1);
      }, 600);
      expect(outcome(game), `killed in turn ${turn}`).toEqual(knockoutBy(0));
      expect(game.turns).toBeLessThan(200);
    }
  });

  test("moves house when its low slots are kept dead", () => {
    const game = tampered(({ turns, players: [own] }) => {
      if (turns >= 60) for (let slot = 0; slot < 8; slot++) own.set(slot, 0);
    }, 1000);
    expect(outcome(game)).toEqual(knockoutBy(0));
  });

  test("wins from a single slot of vitality 1", () => {
    const game = tampered(({ turns, players: [own] }) => {
      if (turns === 1) for (let slot = 0; slot < 256; slot++) own.set(slot, slot === 77 ? 1 : 0);
    }, 2000);
    expect(outcome(game)).toEqual(knockoutBy(0));
  });

  test("kills a host that is revived on every turn", () => {
    const game = tampered(({ players: [, enemy] }) => {
      if (enemy.vitality[255] <= 0 && enemy.vitality[100] > 0) enemy.set(255, 1);
    }, 600);
    expect(outcome(game)).toEqual(knockoutBy(0));
  });

  test("kills two survivors that revive each other", () => {
    const game = tampered(({ turns, players: [, enemy] }) => {
      if (turns === 1) for (let slot = 0; slot < 256; slot++) enemy.set(slot, slot === 0 ? 1 : 0);
      if (enemy.alive === 1) for (const slot of [0, 1]) enemy.set(slot, 1);
    }, 600);
    expect(outcome(game)).toEqual(knockoutBy(0));
  });

  test("revives its slots when the turn limit is near and it is behind", () => {
    const game = tampered(({ turns, players: [own] }) => {
      if (turns === 1) for (let slot = 10; slot < 200; slot++) own.set(slot, 0);
    }, 90);
    expect(game.players[0].alive).toBe(256);
  });

  test("kills slots of any vitalities", () => {
    const vitalities = fc.array(fc.nat(65535), { minLength: 256, maxLength: 256 });
    fc.assert(
      fc.property(vitalities, (values) => {
        const game = tampered(({ turns, players: [, enemy] }) => {
          if (turns === 1) for (const [slot, value] of values.entries()) enemy.set(slot, value);
        }, 10_000);
        expect(outcome(game)).toEqual(knockoutBy(0));
      }),
      { seed: 3, numRuns: 1, endOnFailure: true },
    );
  });

  test("beats random play", () => {
    const move = fc
      .tuple(fc.boolean(), fc.constantFrom(...CARD_NAMES), fc.nat(3))
      .map(([isLeft, card, slot]) => (isLeft ? left(card, slot) : right(slot, card)));
    fc.assert(
      fc.property(fc.array(move, { minLength: 200, maxLength: 200 }), (moves) => {
        const game = duel(() => [{ name: "random", play: () => moves }], adaptive, { maxTurns: 300 });
        expect(outcome(game)).toEqual(knockoutBy(1));
      }),
      { seed: 3, numRuns: 10, endOnFailure: true },
    );
  });
});
