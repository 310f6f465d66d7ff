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
