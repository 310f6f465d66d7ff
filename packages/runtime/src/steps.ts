import { breathe, isBreathDue } from "./clock.ts";

/** Long work that pauses often, yielding the share that is done. It does nothing until it is finished below. */
export type Steps<Result> = Generator<number, Result>;

export function finish<Result>(steps: Steps<Result>): Result {
  for (;;) {
    const { done, value } = steps.next();
    if (done) return value;
  }
}

/** Like `finish`, but gives the event loop turns, without which no bar is drawn and no Ctrl-C is heard. */
export async function finishInTurns<Result>(
  steps: Steps<Result>,
  onProgress?: (share: number) => void,
): Promise<Result> {
  for (;;) {
    const { done, value } = steps.next();
    if (done) return value;
    if (!isBreathDue()) continue;
    onProgress?.(value);
    await breathe();
  }
}

/** Makes some steps the stage of a larger job that takes it from one share to another. */
export function* stage<Result>(from: number, to: number, steps: Steps<Result>): Steps<Result> {
  for (;;) {
    const { done, value } = steps.next();
    if (done) return value;
    yield from + (to - from) * value;
  }
}
