import { expect, test } from "vitest";
import { Budget } from "./budget.ts";
import { now } from "./clock.ts";

test("under effort, the clock is the work spent", () => {
  const budget = Budget.start({ effort: 2000, startedAt: now() - 3_600_000 }, 100);
  budget.spend(50);
  expect([budget.seconds, budget.elapsed, budget.fraction, budget.exhausted]).toEqual([2, 0.5, 0.25, false]);
  budget.spend(150);
  expect([budget.exhausted, budget.stopped]).toEqual([true, "time"]);
});

test("a time limit runs from startedAt, and binds under effort too", () => {
  const startedAt = now() - 11_000;
  expect(Budget.start({ startedAt }, 1).exhausted).toBe(true);
  expect(Budget.start({ startedAt, timeLimit: 3600 }, 1).exhausted).toBe(false);
  expect(Budget.start({ startedAt, timeLimit: 1, effort: 1000 }, 1).exhausted).toBe(true);
});

test("an abort reaches every thread's copy, and outranks a finish", () => {
  const controller = new AbortController();
  const budget = Budget.start({ timeLimit: 3600, signal: controller.signal }, 1);
  const copy = new Budget(structuredClone(budget.shared));
  controller.abort();
  copy.finish();
  expect([copy.exhausted, copy.stopped]).toEqual([true, "interrupt"]);
});

test("a part has a share of what remains, and its work counts in the whole", () => {
  const whole = Budget.start({ effort: 2000 }, 100);
  whole.spend(100);
  const part = whole.part(0.5);
  part.spend(50);
  expect([part.seconds, part.exhausted, whole.elapsed, whole.exhausted]).toEqual([0.5, true, 1.5, false]);
});

test("a part's finish ends only the part, and an abort ends both", () => {
  const controller = new AbortController();
  const whole = Budget.start({ timeLimit: 3600, signal: controller.signal }, 1);
  const [first, second] = [whole.part(0.5), whole.part(0.5)];
  first.finish();
  expect([first.exhausted, second.exhausted, whole.exhausted]).toEqual([true, false, false]);
  controller.abort();
  expect([second.exhausted, second.stopped]).toEqual([true, "interrupt"]);
});

test("closing time comes off the time limit, and never off the effort", () => {
  const [timed, counted] = [Budget.start({ timeLimit: 10 }, 1), Budget.start({ effort: 10_000 }, 1)];
  for (const budget of [timed, counted]) budget.reserve(3);
  expect([timed.seconds, counted.seconds]).toEqual([7, 10]);
});
