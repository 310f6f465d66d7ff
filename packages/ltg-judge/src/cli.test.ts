// Players share the judge's stderr, and a run is over only when that closes. So a process that the judge left
// behind, such as a `sleep 600`, would make its test time out.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { finish, runTool, startTool, workFolder } from "../../../test/support/run.ts";

/** Scripts ignore the seat that is appended. */
const IDLER = "while printf '1\\nI\\n0\\n'; do :; done";
/** Hangs, with a child of its own. */
const SLEEPER = "sleep 600 & touch asleep; wait";

function arena(first: string, second: string) {
  const cwd = workFolder({ "first.sh": first, "second.sh": second });
  return { cwd, players: ["--player0", "exec sh first.sh", "--player1", "exec sh second.sh"] };
}

describe("a player forfeits", () => {
  test.each([
    ["exit 3", "exited with status 3"],
    ["sleep 600 & kill -KILL $$", "was ended by SIGKILL"],
    ["printf '1\\nI\\n'", "exited with status 0"],
    ["exec >&-; sleep 600", "closed its output"],
    ["printf '1\\nfoo\\n'; sleep 600", /sent an illegal move: line 2: the card is "foo"/],
    ["printf '2\\n256\\nI\\n'", /the slot is "256"/],
    ["while printf xxxxxxxxxx; do :; done", /a line of more than 1000 characters/],
  ])("by %s", async (script, reason) => {
    const { cwd, players } = arena(IDLER, script);
    const { status, records } = await runTool("ltg-judge", players, { cwd });
    expect(status).toBe(0);
    expect(records()).toMatchObject([
      { winner: 0, ending: "forfeit", points: [6, 0], reason: expect.stringMatching(reason) },
    ]);
  });

  test("by sending blank lines for ever", async () => {
    const { cwd, players } = arena("yes ''", IDLER);
    const { records } = await runTool("ltg-judge", [...players, "--move-timeout", "0.2"], { cwd });
    expect(records()).toMatchObject([{ winner: 1, reason: "player 0 sent no move within 0.2 s" }]);
  });

  test("by hanging, and its children end with it", async () => {
    // Its clock starts only once the other has moved, which waits for the child.
    const { cwd, players } = arena(`until [ -e asleep ]; do sleep 0.01; done; ${IDLER}`, SLEEPER);
    const { records } = await runTool("ltg-judge", [...players, "--move-timeout", "3"], { cwd });
    expect(records()).toMatchObject([{ winner: 0, reason: "player 1 sent no move within 3 s" }]);
  });
});

test.each(["SIGINT", "SIGTERM"])("%s to the judge ends the players", async (signal) => {
  const { cwd, players } = arena(SLEEPER, IDLER);
  const judge = startTool("ltg-judge", players, { cwd });
  await vi.waitFor(() => expect(existsSync(join(cwd, "asleep"))).toBe(true), 60_000);
  judge.kill(signal);
  expect(await finish(judge)).toMatchObject({ stdout: "" });
});

test("each player is told its seat and the other's moves", async () => {
  const { cwd, players } = arena(
    `printf '2\\n1%s\\nK\\n' $1; read a; read b; read c; printf '2\\n20\\n%s\\n' $c; sleep 600`,
    `read a; read b; read c; printf '2\\n%s%s\\nS\\n' $b $1; ${IDLER}`,
  );
  const { stdout } = await runTool("ltg-judge", [...players, "--max-turns", "2", "--format", "state"], {
    cwd,
  });
  expect(stdout).toBe(
    "turns 2\nalive 256 256\nplayer 0\n10={10000,K}\n20={10000,S}\nplayer 1\n101={10000,S}\n",
  );
});

test("a saved match replays to the same record", async () => {
  const cwd = workFolder();
  const players = ["--player0", "ltg-play --strategy sniper", "--player1", "ltg-play"];
  const [{ players: _, ...live }] = (
    await runTool("ltg-judge", [...players, "--save", "m"], { cwd })
  ).records();
  expect(live).toMatchObject({ winner: 1, ending: "knockout", points: [0, 6] });
  expect((await runTool("ltg-judge", ["m"], { cwd })).records()).toEqual([{ ...live, name: "m" }]);
});

test("a player that quits once its zombies have killed it loses by knockout", async () => {
  const { cwd, players } = arena("ltg-play 0", "for i in $(seq 109); do printf '1\\nI\\n0\\n'; done");
  const { records } = await runTool("ltg-judge", players, { cwd });
  expect(records()).toMatchObject([{ winner: 0, turns: 110, ending: "knockout" }]);
});

test("a file that cannot be saved is found before any player starts", async () => {
  const { cwd, players } = arena("touch started", IDLER);
  const { status } = await runTool("ltg-judge", [...players, "--save", "missing/m"], { cwd });
  expect([status, existsSync(join(cwd, "started"))]).toEqual([2, false]);
});

test("one player is not a match", async () => {
  expect(await runTool("ltg-judge", ["--player0", "true"])).toMatchObject({
    status: 2,
    stderr: "ltg-judge: a match needs two commands: --player0 and --player1\n",
  });
});

test("moves after the end are an error, after the result", async () => {
  const { status, stderr, records } = await runTool("ltg-judge", ["--max-turns", "1"], {
    stdin: "1\nI\n0\n".repeat(3),
  });
  expect([status, stderr]).toEqual([
    2,
    "ltg-judge: stdin:7: the match ended in turn 1; expected no more moves\n",
  ]);
  expect(records()).toMatchObject([{ turns: 1, ending: "turn-limit" }]);
});

test("terms that outgrow memory give an error, not an abort", async () => {
  // Slot 0 gets x ↦ K(K(…K(field 2))), 250 deep. In each round slot 1 runs it, and slot 2 keeps the result.
  const wrapper = `0 >K ${"<K <S >K ".repeat(249)}<K <S >get <K <S >succ <K <S >succ`;
  const round = ["1 <put >zero <get >zero", "2 <put >zero <succ <get"];
  const encode = (script: string) => {
    const [slot, ...words] = script.split(" ");
    const lines = (word) =>
      word[0] === "<" ? `1\n${word.slice(1)}\n${slot}\n` : `2\n${slot}\n${word.slice(1)}\n`;
    return words.map((word) => lines(word).repeat(2)).join("");
  };
  const { status, stderr } = await runTool("ltg-judge", [], {
    stdin: encode(wrapper) + round.map(encode).join("").repeat(5000),
    env: { NODE_OPTIONS: "--max-old-space-size=40 --max-semi-space-size=1" },
  });
  expect([status, stderr]).toEqual([2, expect.stringMatching(/^ltg-judge: stdin: the terms outgrew \d+ MB/)]);
});

test.each([
  [["nosuchprog", "ltg-play"], '"nosuchprog" could not be started'],
  [["ltg-play", "nosuchprog"], '"nosuchprog" could not be started'],
  [["ltg-play", "false"], "old.moves: not written, since a player made no move"],
])("a match of %j leaves the old recording", async ([first, second], message) => {
  const cwd = workFolder({ "old.moves": "old" });
  const args = ["--player0", first, "--player1", second, "--save", "old.moves"];
  expect(await runTool("ltg-judge", args, { cwd })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(message),
  });
  expect(readFileSync(join(cwd, "old.moves"), "utf8")).toBe("old");
});
