import { withRoom } from "@karakuri/runtime";
import { type Child, TRIPLE } from "./child.ts";

/** The children of one pair that improve on their parent, each kept as its change to that parent. */
export class Offspring {
  count = 0;
  private triples: Int32Array;
  private readonly starts: Int32Array;
  private readonly gains: Float64Array;
  private readonly scores: Float64Array;
  private readonly ranking: Int32Array;

  constructor(size: number) {
    this.triples = new Int32Array(TRIPLE * size);
    this.starts = new Int32Array(size);
    this.gains = new Float64Array(size);
    this.scores = new Float64Array(size);
    this.ranking = new Int32Array(size);
  }

  add(child: Child, score: number): void {
    const index = this.count++;
    this.triples = withRoom(this.triples, this.starts[index] + TRIPLE * child.touchedCount);
    this.starts[index + 1] = child.save(this.triples, this.starts[index]);
    this.gains[index] = child.gain;
    this.scores[index] = score;
  }

  /** Makes the best `wanted` changes that share no city, and returns how many it made. */
  combine(child: Child, wanted: number): number {
    const { ranking, scores, starts } = this;
    for (let i = 0; i < this.count; i++) ranking[i] = i;
    ranking.subarray(0, this.count).sort((a, b) => scores[b] - scores[a]);
    let made = 0;
    for (let i = 0; i < this.count && made < wanted; i++) {
      const pick = ranking[i];
      if (child.replay(this.triples, starts[pick], starts[pick + 1], this.gains[pick])) made++;
    }
    return made;
  }
}
