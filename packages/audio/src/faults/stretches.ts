import type { Fault } from "@karakuri/core/records/level";

/** So that neither memory nor the record grows with the recording. */
const MAX_STRETCHES = 1000;

/** Faults of one kind, in order of time. Past the limit, the last stands for all the rest. */
export class Stretches {
  readonly list: Fault[] = [];
  private readonly kind: Fault["kind"];
  private readonly joinSeconds: number;

  /** Faults less than `joinSeconds` apart become one, which counts them. */
  constructor(kind: Fault["kind"], joinSeconds: number) {
    this.kind = kind;
    this.joinSeconds = joinSeconds;
  }

  add(start: number, end: number): void {
    const last = this.list.at(-1);
    if (last && (start - last.end < this.joinSeconds || this.list.length === MAX_STRETCHES)) {
      last.end = Math.max(last.end, end);
      last.count = (last.count ?? 1) + 1;
    } else this.list.push({ kind: this.kind, start, end });
  }
}
