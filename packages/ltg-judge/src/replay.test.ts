import { describe, expect, test } from "vitest";
import { replayMatch, stateLines } from "./index.ts";

const IDLE = "1\nI\n0\n";
/** `dec 0` and `inc 0`, each in two moves of slot 1. */
const EXCHANGE = "2\n1\nzero\n2\n1\nzero\n1\ndec\n1\n1\ninc\n1\n";

const state = (recording: string, termLength?: number) =>
  [...stateLines(replayMatch(recording).game, termLength)].join("");

test("the state lists the slots that have changed", () => {
  expect(state(`${EXCHANGE}2\n7\nzero\n`)).toBe(
    "turns 3\nalive 256 256\nplayer 0\n7={10000,zero}\nplayer 1\n0={10001,I}\n255={9999,I}\n",
  );
});

test("a long field is cut", () => {
  expect(state("1\nK\n0\n".repeat(20), 4)).toContain("\n0={10000,K(K(...}\n");
});

describe("the verdict", () => {
  test("of a recording that stops early names no winner", () => {
    expect(replayMatch(EXCHANGE).match).toMatchObject({ ending: "unfinished", winner: null, points: [0, 0] });
  });

  test("of equal counts after 100,000 turns is a draw", () => {
    expect(replayMatch(IDLE.repeat(200_000)).match).toMatchObject({
      turns: 100_000,
      ending: "turn-limit",
      winner: null,
      points: [1, 1],
    });
  });

  test("at the turn limit goes to the player with more live slots", () => {
    // Player 1 runs a loop of 167 `dec 0`, sixty times.
    const loop = ["2\n0\nS\n", "2\n0\ndec\n", "2\n0\nget\n", "1\nS\n0\n", "2\n0\nI\n", "2\n0\nzero\n"];
    const recording = loop
      .map((move) => IDLE + move)
      .join("")
      .repeat(60);
    const { match } = replayMatch(recording, { maxTurns: 360 });
    expect(match).toMatchObject({ ending: "turn-limit", winner: 1, alive: [255, 256], points: [0, 2] });
    expect(match.vitalities[0].slice(254)).toEqual([10000, 0]);
  });
});

test.each([
  [" \n", "holds no moves"],
  [IDLE.repeat(3), "the match ended in turn 1; expected no more moves"],
  ["1\r\nI\r\n", "the last move is cut short; expected its slot"],
])("%j is refused", (recording, message) => {
  expect(() => replayMatch(recording, { maxTurns: 1 })).toThrow(message);
});
