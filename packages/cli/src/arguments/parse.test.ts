import { expect, test } from "vitest";
import { inputOf } from "../input/stream-input.ts";
import { option } from "./option.ts";
import { resolveOptions, splitCommandLine } from "./parse.ts";

const declared = {
  timeLimit: option.number("", { above: 0 }),
  gain: option.number("", { default: 1 }),
  count: option.integer("", { min: 1, max: 9, short: "n" }),
  goal: option.choice("", ["cost", "hits"]),
  history: option.flag("", { default: true }),
  open: option.flag(""),
  glob: option.repeated(option.text("")),
};

function parse(line: string) {
  const commandLine = splitCommandLine(line.split(" "), declared);
  return { ...resolveOptions(commandLine, declared, inputOf), operands: commandLine.operands };
}

test.each([
  ["a", { gain: 1, history: true, open: false, glob: [], timeLimit: undefined }],
  ["--gain -1e-3 --time-limit=2 -n 3", { gain: -0.001, timeLimit: 2, count: 3 }],
  ["--gain 2 --gain 3 --glob a --glob b", { gain: 3, glob: ["a", "b"] }],
  ["--no-history --open true --goal HITS", { history: false, open: true, goal: "hits", operands: ["true"] }],
  ["1e3 0x10 - -- --open", { open: false, operands: ["1e3", "0x10", "-", "--open"] }],
])("%s", (line, expected) => {
  expect(parse(line)).toMatchObject(expected);
});

test.each([
  ["--count 1.5", '--count is "1.5"; expected a whole number from 1 to 9'],
  ["--time-limit=", '--time-limit is ""; expected a number above 0'],
  ["--goal x", '--goal is "x"; expected one of cost, hits'],
  ["--gain", "--gain needs a value"],
  ["--open=no", "--open takes no value"],
  ["--time 3", "unknown option --time; did you mean --time-limit?"],
  ["--gool cost", "unknown option --gool; did you mean --goal?"],
  ["--zebra", "unknown option --zebra; see --help"],
  ["--no-gain", "unknown option --no-gain"],
])("%s is refused", (line, message) => {
  expect(() => parse(line)).toThrow(message);
});
