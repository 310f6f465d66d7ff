const LOUDNESS_OFFSET = -0.691;
const ABSOLUTE_GATE_LUFS = -70;
/** As a share of the mean power: 10 LU below it for the loudness, and 20 LU for its range. */
const INTEGRATED_GATE = 0.1;
const RANGE_GATE = 0.01;
const RANGE_LOW = 0.1;
const RANGE_HIGH = 0.95;
const BINS_PER_LU = 200;

export function toLufs(power: number): number {
  return LOUDNESS_OFFSET + 10 * Math.log10(power);
}

interface Bin {
  count: number;
  totalPower: number;
}

/**
 * The powers of blocks, in bins so that memory does not grow with the recording. Each bin keeps its exact
 * total, so only the place of a relative gate or a percentile is rounded, to 0.005 LU.
 */
export class GatedBlocks {
  private readonly bins = new Map<number, Bin>();

  add(power: number): void {
    const lufs = toLufs(power);
    if (!(lufs > ABSOLUTE_GATE_LUFS)) return;
    this.addToBin(Math.floor(lufs * BINS_PER_LU), 1, power);
  }

  /** Takes in the blocks of another recording, so that one gate serves both. */
  pool(other: GatedBlocks): void {
    for (const [key, { count, totalPower }] of other.bins) this.addToBin(key, count, totalPower);
  }

  /** Integrated loudness by ITU-R BS.1770, of 400 ms blocks. */
  integrated(): number | null {
    const bins = this.above(INTEGRATED_GATE);
    return bins.length > 0 ? toLufs(meanPower(merge(bins))) : null;
  }

  /** Loudness range by EBU Tech 3342, of 3 s blocks. */
  range(): number | null {
    const bins = this.above(RANGE_GATE).sort((a, b) => meanPower(a) - meanPower(b));
    return bins.length > 0 ? percentile(bins, RANGE_HIGH) - percentile(bins, RANGE_LOW) : null;
  }

  private addToBin(key: number, count: number, totalPower: number): void {
    const bin = this.bins.get(key) ?? { count: 0, totalPower: 0 };
    bin.count += count;
    bin.totalPower += totalPower;
    this.bins.set(key, bin);
  }

  private above(share: number): Bin[] {
    const bins = [...this.bins.values()];
    const gate = share * meanPower(merge(bins));
    return bins.filter((bin) => meanPower(bin) > gate);
  }
}

function meanPower({ count, totalPower }: Bin): number {
  return totalPower / count;
}

function merge(bins: Bin[]): Bin {
  return {
    count: bins.reduce((sum, bin) => sum + bin.count, 0),
    totalPower: bins.reduce((sum, bin) => sum + bin.totalPower, 0),
  };
}

function percentile(sorted: Bin[], share: number): number {
  let rank = Math.round(share * (merge(sorted).count - 1));
  let index = 0;
  while (rank >= sorted[index].count) rank -= sorted[index++].count;
  return toLufs(meanPower(sorted[index]));
}
