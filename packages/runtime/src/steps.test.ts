import { expect, onTestFinished, test, vi } from "vitest";
import { finish, finishInTurns, type Steps, stage } from "./steps.ts";

function* halves(onStep = () => {}): Steps<string> {
  for (const share of [0, 0.5, 1]) {
    onStep();
    yield share;
  }
  return "done";
}

test("a stage scales its shares and passes its result on", () => {
  expect([...stage(0.5, 1, halves())]).toEqual([0.5, 0.75, 1]);
  expect(finish(stage(0.5, 1, halves()))).toBe("done");
});

test("slow steps are reported, and the event loop turns between them", async () => {
  let clock = performance.now();
  const spy = vi.spyOn(performance, "now").mockImplementation(() => clock);
  onTestFinished(() => spy.mockRestore());
  const events: unknown[] = [];
  setImmediate(() => events.push("turn"));
  const result = await finishInTurns(
    halves(() => {
      clock += 1000;
    }),
    (share) => events.push(share),
  );
  expect([result, events]).toEqual(["done", [0, "turn", 0.5, 1]]);
});
