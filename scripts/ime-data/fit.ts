/**
 * Fits the weights of the re-ranker and writes them to `packages/ime/src/evidence/weights.ts`.
 * Run with `npx tsx scripts/ime-data/fit.ts FILE`, where each line is a reading and its accepted texts, with tabs.
 */

import { readFileSync, writeFileSync } from "node:fs";
import { Engine } from "../../packages/ime/src/engine.ts";
import { FEATURE_NAMES } from "../../packages/ime/src/evidence/features.ts";
import { type Path, type Scorer, stepsOf } from "../../packages/ime/src/search/beam.ts";
import { grammarCost } from "../../packages/ime/src/search/grammar.ts";
import { textOf } from "../../packages/ime/src/word.ts";
import { type Choice, fitSoftmax, isRight } from "./softmax.ts";

const WEIGHTS_FILE = new URL("../../packages/ime/src/evidence/weights.ts", import.meta.url);
const FOLDS = 5;
/** The dictionary's cost is the first feature, in this unit. The other weights are scaled to leave it as it is. */
const COST_UNIT = 1000;

const engine = new Engine();
const setCosts: Scorer = (word, before) =>
  engine.evidence.writtenCost(word, before) + grammarCost(word, before);
const WIDE_BEAM = { width: 40, slack: 5000, listsAll: true, score: setCosts };

function choiceOf(path: Path, accepted: string[]): Choice {
  const steps = stepsOf(path);
  const features = new Float64Array(FEATURE_NAMES.length);
  const add = (feature: number, amount = 1): void => {
    features[feature] += amount;
  };
  for (const { word, before } of steps) engine.evidence.addFeatures({ add }, word, before as Path);
  const text = textOf(steps.map(({ word }) => word)).normalize("NFKC");
  return { features: Float64Array.of(path.total / COST_UNIT, ...features), isRight: accepted.includes(text) };
}

/** The cheapest paths by the costs that are not fitted, so that the fit does not depend on the last one. */
function choicesOf(line: string): Choice[] {
  const [reading, ...accepted] = line.normalize("NFKC").split("\t");
  const paths = engine.paths(reading, WIDE_BEAM);
  return paths.map((path) => choiceOf(path, accepted));
}

const lines = readFileSync(process.argv[2], "utf8").trim().split("\n").map(choicesOf);
let heldOutRight = 0;
for (let fold = 0; fold < FOLDS; fold++) {
  const weights = fitSoftmax(lines.filter((_, i) => i % FOLDS !== fold));
  heldOutRight += lines.filter((choices, i) => i % FOLDS === fold && isRight(choices, weights)).length;
}
const weights = fitSoftmax(lines);
const percent = (count: number): string => `${((100 * count) / lines.length).toFixed(1)}%`;
console.log(`right: ${percent(lines.filter((choices) => isRight(choices, weights)).length)}`);
console.log(`right, ${FOLDS}-fold cross-validated: ${percent(heldOutRight)}`);

const rows = FEATURE_NAMES.map(
  (name, i) => `  ${name}: ${Math.round((COST_UNIT * weights[i + 1]) / weights[0])},\n`,
);
writeFileSync(
  WEIGHTS_FILE,
  readFileSync(WEIGHTS_FILE, "utf8").replace(/= \{\n[^}]*\}/, `= {\n${rows.join("")}}`),
);
