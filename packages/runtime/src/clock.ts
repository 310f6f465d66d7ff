import { platform } from "#platform";

const BREATH_MILLISECONDS = 20;

const timeOrigin = performance.timeOrigin;
let lastBreath = now();

/** Milliseconds on a steady clock that all threads share. */
export function now(): number {
  return timeOrigin + performance.now();
}

/** Whether `breathe` would give the event loop a turn. It is for loops too tight to await in each pass. */
export function isBreathDue(): boolean {
  return now() - lastBreath >= BREATH_MILLISECONDS;
}

/**
 * Gives the event loop a turn, if it has not had one lately. Long work on the main thread must await this
 * often, or Ctrl-C is not heard, no progress bar is drawn, and a web page freezes.
 */
export async function breathe(): Promise<void> {
  if (!isBreathDue()) return;
  await platform.nextTurn();
  lastBreath = now();
}
