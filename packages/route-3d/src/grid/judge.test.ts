import { expect, test } from "vitest";
import { judgeRouting, parseAnswer, parseProblem } from "../index.ts";
import { cablesAmong } from "../testing/problems.ts";

const contest = (...routes) =>
  `${routes.length}\n${routes.map((route) => `${route.split(" ").length}\n${route.replaceAll(" ", "\n").replace(/\d(?=\d)/g, "$& ")}\n`).join("")}`;
const judge = (problem, answer, options) => judgeRouting(problem, parseAnswer(answer), options);

const PAIRS = parseProblem("0 0 0 1 1 0\n0 1 0 0 1 1\n", {
  walls: { size: [2, 2, 2], walls: Uint8Array.of(0, 0, 0, 0, 0, 0, 0, 1) },
});

test("routes count in any order and direction, and may cross the terminals of other pairs", () => {
  expect(judge(PAIRS, contest("011 010", "000 100 110"))).toMatchObject({
    valid: true,
    score: 2,
    length: 3,
    bends: 1,
  });
  expect(judge(PAIRS, contest("000 010 110"))).toMatchObject({ valid: true, score: 1, bound: 2 });
  expect(judge(PAIRS, contest("000 010 110"), { all: true }).fault).toBe("pair 2 is missing");
});

test.each([
  [["000 110"], "pair 1 goes in one step from (0,0,0) to (1,1,0)"],
  [["000 100 200 210 110"], "pair 1 leaves the grid at (2,0,0)"],
  [["000 100 101 111 110"], "pair 1 enters a wall at (1,1,1)"],
  [["000 001 000 100 110"], "pair 1 comes twice to (0,0,0)"],
  [["000 010 110", "010 011"], "pair 2 meets pair 1 at (0,1,0)"],
  [["000 100"], "route 1 joins (0,0,0) and (1,0,0), which are not a pair"],
  [["010 011", "011 010"], "route 2 is a second route for pair 2"],
  [["000"], "route 1 has fewer than two cells"],
])("%j is invalid", (routes, fault) => {
  expect(judge(PAIRS, contest(...routes))).toMatchObject({ valid: false, score: 0, fault });
});

test("cables must keep the clearance, but for walls by their own terminals", () => {
  const problem = cablesAmong([7, 4, 1], ([x, y]) => y === 0 && (x === 0 || x === 3), [
    [0, 1, 0, 6, 1, 0],
    [0, 3, 0, 1, 3, 0],
  ]);
  const faultOf = (route) => judge(problem, contest(route, "030 130"), { clearance: 1 }).fault;
  expect(faultOf("010 110 210 310 410 510 610")).toBe(
    'cable "a" is closer than the clearance to a wall at (2,1,0)',
  );
  expect(faultOf("010 110 120 220 320 420 520 620 610")).toBe(
    'cable "a" is closer than the clearance to cable "b" at (1,2,0)',
  );
  expect(judge(problem, contest("010 020 030 130 120 110 210 310 410 510 610")).fault).toBe(
    'cable "a" crosses (0,3,0), a terminal of cable "b"',
  );
});

const NUMBERLINK = parseProblem("SIZE 6X4X1\nLINE_NUM 2\nLINE#1 (0,0,1) (5,0,1)\nLINE#2 (0,1,1)-(4,1,1)\n");
const grid = (rows) => `SIZE 6X4X1\nLAYER  1\n${rows.replaceAll(" ", "\n").replace(/\d(?=\d)/g, "00$&,")}\n`;

test("Numberlink's cost counts cells, bends, and lines side by side for five cells or more", () => {
  expect(judge(NUMBERLINK, grid("111111 222220 000000 000000")).cost).toBe(12.67);
  expect(judge(NUMBERLINK, grid("111111 220220 022200 000000")).cost).toBe(13 + 4);
});

test.each([
  ["111111 220220 000000 000000", "line 2 breaks off at (1,1,1)"],
  ["111111 222220 220000 000000", "line 2 branches or touches itself at (0,1,1)"],
  ["111111 222220 000000 110000", "the 1 at (0,3,1) is not on a line from terminal to terminal"],
  ["111111 222222 000000 000000", "the 2 at (5,1,1) is not on a line from terminal to terminal"],
  ["111111 000000 000000 000000", "line 2 is missing"],
])("the Numberlink answer %s is invalid", (rows, fault) => {
  expect(judge(NUMBERLINK, grid(rows)).fault).toBe(fault);
});

test("a Numberlink line given as a list of cells may not touch itself either", () => {
  const answer = contest("000 100 200 300 400 500", "010 020 120 110 210 310 410");
  expect(judge(NUMBERLINK, answer).fault).toBe("line 2 touches itself at (0,1,1)");
});
