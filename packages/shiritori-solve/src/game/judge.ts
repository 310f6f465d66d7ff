import type { Verdict } from "@karakuri/core/records/verdict";
import { Budget, type SearchOptions, withWorkers } from "@karakuri/runtime";
import type { Dictionary, Position, Word } from "../dictionary.ts";
import { buildGraph } from "../graph.ts";
import worker from "../worker.ts";
import { type Case, type Finding, isClosed, isOpen, tryCase, WORK_PER_SECOND, wins } from "./trial.ts";

/** A case that takes longer than this is worth starting threads for. */
const QUICK_WORK = 0.2 * WORK_PER_SECOND;

export interface JudgeOptions extends Position, SearchOptions {
  /** Stops at the first winning word, and leaves the others undecided. */
  oneIsEnough?: boolean;
}

async function tryOnThreads(trial: Case, budget: Budget, options: SearchOptions): Promise<Finding[]> {
  const open = trial.findings.filter(isOpen);
  const size = Math.min(budget.threads, open.length);
  const shares = Array.from({ length: size }, (_, thread) => open.filter((_, i) => i % size === thread));
  const openCounts = shares.map((share) => share.length);
  const report = (count: number, thread: number): void => {
    openCounts[thread] = count;
    options.onProgress?.(`${openCounts.reduce((a, b) => a + b)} of ${trial.findings.length} moves open`);
  };
  const tried = await withWorkers(worker, (workers) =>
    workers.runEach(
      size,
      "try",
      (thread) => ({ trial: { ...trial, findings: shares[thread] }, shared: budget.shared }),
      report,
    ),
  );
  return [...trial.findings.filter((finding) => !isOpen(finding)), ...tried.flat()];
}

/** A win; or else the open move that looks nearest to one; or else the loss that is hardest to see. */
function bestFinding(findings: Finding[]): Finding | undefined {
  const promise = ({ win, lose, work }: Finding): number => (work === 0 ? 0 : win / lose);
  return (
    findings.find(wins) ??
    findings.filter(isOpen).sort((a, b) => promise(b) - promise(a))[0] ??
    findings.toSorted((a, b) => b.work - a.work)[0]
  );
}

/**
 * Sorts the words that can be played from a position into winning and losing. Those that are not settled in
 * time are `undecided`, so every claim is a proved one.
 *
 * @throws InputError if the position is faulty.
 */
export async function judge(dictionary: Dictionary, options: JudgeOptions = {}): Promise<Verdict> {
  const budget = Budget.start(options, WORK_PER_SECOND);
  const { words, letter } = dictionary.resolve(options);
  const isPlayable = (word: Word): boolean => letter === undefined || word.first === letter;
  // To say a fatal word is as bad as to have none.
  const { graph, groups } = buildGraph(words.filter((word) => !dictionary.isFatal(word)));
  const findings = groups.flatMap(([word], link) =>
    isPlayable(word) ? [{ link, win: 1, lose: 1, work: 0 }] : [],
  );
  const trial: Case = { graph, findings, oneIsEnough: options.oneIsEnough ?? false };
  tryCase(trial, budget, QUICK_WORK);
  if (!isClosed(trial) && !budget.exhausted) trial.findings = await tryOnThreads(trial, budget, options);

  const playable = words.filter(isPlayable);
  const wordsThat = (test: (finding: Finding) => boolean): Set<Word> =>
    new Set(trial.findings.filter(test).flatMap(({ link }) => groups[link]));
  const [winning, undecided] = [wordsThat(wins), wordsThat(isOpen)];
  const textsOf = (test: (word: Word) => boolean): string[] => playable.filter(test).map(({ text }) => text);
  const best = bestFinding(trial.findings);
  return {
    type: "verdict",
    after: options.after,
    letter,
    outcome: winning.size > 0 ? "win" : undecided.size > 0 ? "unknown" : "lose",
    winning: textsOf((word) => winning.has(word)),
    losing: textsOf((word) => !winning.has(word) && !undecided.has(word)),
    undecided: textsOf((word) => undecided.has(word)),
    suggestion: (best ? groups[best.link][0] : playable[0])?.text,
    stopped: isClosed(trial) ? "optimal" : budget.stopped,
  };
}
