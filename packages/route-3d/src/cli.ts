import {
  defineTool,
  jsonFormat,
  type Option,
  type OptionValues,
  option,
  type Run,
  tableOptions,
  textFormat,
} from "@karakuri/cli";
import { InputError } from "@karakuri/core";
import type { Routing } from "@karakuri/core/records/routing";
import type { Point } from "@karakuri/voxel";
import { renderDxf, renderObj } from "./answers/centre-lines.ts";
import { renderContestAnswer } from "./answers/contest.ts";
import { renderCutList, type Slack } from "./answers/cut-list.ts";
import { routesToModel } from "./answers/model.ts";
import { renderNumberGrid } from "./answers/numberlink-answer.ts";
import { describeLeftovers, describeRouting, describeShortfall } from "./answers/report.ts";
import type { Submission } from "./answers/submission.ts";
import type { Harness } from "./harness/harness.ts";
import { INPUT_FORMATS } from "./input/parse.ts";
import { readProblem, readSplitProblem, readSubmission, readWalls } from "./input/read.ts";
import type { Part } from "./problem/harness-of-rows.ts";
import { type Problem, rulesOf } from "./problem/problem.ts";
import { judgeRouting, solveRouting } from "./solve.ts";

function parseSize(text: string): Point {
  const sides = text
    .normalize("NFKC")
    .trim()
    .split(/\s*[x×,]\s*/i);
  if (![1, 3].includes(sides.length) || !sides.every((side) => /^0*[1-9]\d*$/.test(side))) {
    throw new InputError("expected N or XxYxZ, such as 20 or 40x30x8");
  }
  const [x, y = x, z = x] = sides.map(Number);
  return [x, y, z];
}

function parseSlack(text: string): Slack {
  const slack: Slack = {};
  for (const term of text.normalize("NFKC").split("+")) {
    const [, number, sign] = /^\s*(\d+\.?\d*|\.\d+)\s*(%?)\s*$/.exec(term) ?? [];
    const key = sign ? "percent" : "length";
    if (!number || key in slack)
      throw new InputError("expected a length, a percentage or both, such as 20, 5% or 5%+20");
    slack[key] = Number(number);
  }
  return slack;
}

/** A flag whose default depends on the input. */
const all: Option<boolean | undefined> = {
  description: "Require every pair, then shorten the routes (default for cables; --no-all fits in the most)",
  resolve: (given) => (given.length > 0 ? given.at(-1) === "true" : undefined),
};

const options = {
  from: option.file("The pairs' starts, x y z a line"),
  to: option.file("Their ends"),
  size: option.custom("The grid: N or XxYxZ (default: the walls', or just enough)", parseSize, {
    placeholder: "SIZE",
  }),
  walls: option.repeated(
    option.file("A part to keep out of: STL, OBJ, 3MF, GLB, a model or a maze; repeat for an assembly"),
  ),
  all,
  clearance: option.number("The gap to keep from walls and other routes", { min: 0 }),
  bendCost: option.number("The extra length worth going to save a bend", { min: 0 }),
  smooth: option.flag("Pull cables taut, off the axes, and round their corners"),
  diameter: option.number("For cables that have none of their own", { min: 0 }),
  bendRadius: option.number("For cables that have none of their own; implies --smooth", { min: 0 }),
  slack: option.custom("What to add for the cut length: 20, 5% or 5%+20", parseSlack, { placeholder: "N" }),
  margin: option.number("For cables on a grid: open space to add round the model", { min: 0 }),
  bound: option.flag("Spend part of the time on a tighter upper bound"),
  check: option.file("Judge this answer in place of searching", "ANSWER"),
  inputFormat: option.choice("Read the input as", INPUT_FORMATS),
  ...tableOptions,
};

async function* route(
  problem: Problem | Harness,
  values: OptionValues<typeof options>,
  run: Run,
  submission: Submission | undefined,
): AsyncGenerator<Routing> {
  const moved = problem.kind === "harness" ? 0 : problem.pairs.filter(({ isMoved }) => isMoved).length;
  if (moved > 0)
    run.warn(`terminals in the model's surface were moved to the next open cell, for ${moved} of the cables`);
  const routing = submission
    ? judgeRouting(problem, submission, values)
    : await solveRouting(problem, { ...values, ...run.search() });
  yield routing;
  if (routing.fault !== undefined) run.answerNo(`the answer is invalid: ${routing.fault}`);
  else if (routing.score < routing.pairs && routing.kind !== "maze") run.warn(describeShortfall(routing));
  const needsAll = problem.kind === "harness" ? (values.all ?? true) : rulesOf(problem, values).all;
  for (const line of describeLeftovers(routing)) {
    if (needsAll) run.answerNo(line);
    else run.warn(line);
  }
}

export default defineTool({
  name: "route-3d",
  summary: "Route cables round a part, or through a 3D grid, so that none cross.",
  examples: [
    ["paste generators.txt equipments.txt | route-3d", "Connect as many pairs as possible"],
    ["route-3d cables.csv --walls case.stl --smooth --slack 5% -o cuts.csv", "Make a cut list"],
    ["route-3d Q10.txt --format numberlink", "Solve a 3D Numberlink problem"],
    ["route-3d pairs.txt --check answer.txt", "Judge an answer"],
  ],
  notes: [
    "Inputs: pairs (x1 y1 z1 x2 y2 z2 a line, in cells from 0), cables (the same after a name),",
    "a maze (s, g and #) or a Numberlink problem. For cables, points and lengths are in the part's units,",
    "and a table may have the columns diameter, bend radius, via, from direction and to direction.",
  ].join("\n"),
  search: true,
  options,
  formats: {
    json: jsonFormat<Routing>(),
    text: textFormat(describeRouting),
    csv: { extensions: [".csv"], render: (routing, { index }) => renderCutList(routing, index === 0) },
    obj: { extensions: [".obj"], single: true, render: renderObj },
    dxf: { extensions: [".dxf"], single: true, render: renderDxf },
    contest: { single: true, render: renderContestAnswer },
    numberlink: { single: true, render: renderNumberGrid },
    model: { render: (routing) => `${JSON.stringify(routesToModel(routing))}\n` },
  },
  async prepare({ from, to, walls, check }) {
    if (!from !== !to)
      throw new InputError(`--${from ? "to" : "from"} is missing; --from and --to go together`);
    const parts: Part[] = [];
    for (const part of walls) parts.push(await part.read(readWalls));
    return { walls: parts, submission: await check?.read(readSubmission) };
  },
  withoutInput(values, run, { walls, submission }) {
    const { from, to } = values;
    if (!from || !to) return undefined;
    return (async function* (): AsyncGenerator<Routing> {
      const problem = await readSplitProblem(from, to, {
        ...values,
        walls,
        onWarning: (line) => run.warn(line),
      });
      yield* route(problem, values, run, submission);
    })();
  },
  async *each(input, values, run, { walls, submission }) {
    const problem = await readProblem(input, { ...values, walls, onWarning: (line) => run.warn(line) });
    yield* route(problem, values, run, submission);
  },
});
