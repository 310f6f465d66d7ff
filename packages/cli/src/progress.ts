import { now } from "@karakuri/runtime";
import type { SingleBar } from "cli-progress";
import { safeLine } from "./safe-text.ts";

const DELAY_MILLISECONDS = 1000;
const REDRAW_MILLISECONDS = 100;
const STEPS = 1000;

/** A bar on stderr that appears once the work has taken a second. */
export class Progress {
  label = "";
  fraction: () => number = () => 0;
  private readonly enabled: boolean;
  private timer: NodeJS.Timeout | undefined;
  private bar: SingleBar | undefined;

  constructor(enabled: boolean) {
    this.enabled = enabled;
  }

  start(): void {
    if (!this.enabled || this.timer) return;
    const shownFrom = now() + DELAY_MILLISECONDS;
    this.timer = setInterval(() => {
      if (now() >= shownFrom) void this.draw();
    }, REDRAW_MILLISECONDS).unref();
  }

  /** Takes the bar off the screen until its next redraw, to make room for a line. */
  hide(): void {
    this.bar?.stop();
    this.bar = undefined;
  }

  stop(): void {
    clearInterval(this.timer);
    this.timer = undefined;
    this.hide();
  }

  private async draw(): Promise<void> {
    const { default: bars } = await import("cli-progress");
    if (!this.timer) return;
    if (!this.bar) {
      this.bar = new bars.SingleBar({
        format: "{bar} {percentage}% {label}",
        barsize: 30,
        barCompleteChar: "█",
        barIncompleteChar: "░",
        clearOnComplete: true,
        // Cut long labels ourselves; otherwise it turns the terminal's wrapping off, which a kill would leave so.
        linewrap: true,
      });
      this.bar.start(STEPS, 0, { label: safeLine(this.label) });
    }
    this.bar.update(Math.min(1, this.fraction()) * STEPS, { label: safeLine(this.label) });
  }
}
