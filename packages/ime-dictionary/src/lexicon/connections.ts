/** The matrix with each row reduced to its commonest cost, a bit for each cell that differs, and those cells. */
export interface ConnectionSections {
  rowDefaults: Uint16Array;
  rowStarts: Uint32Array;
  cellMasks: Uint8Array;
  cellCosts: Uint16Array;
}

function commonest(costs: Uint16Array): number {
  const counts = new Uint16Array(1 << 16);
  return costs.reduce((best, cost) => (++counts[cost] > counts[best] ? cost : best), costs[0]);
}

export function compileConnections(matrix: Uint16Array): ConnectionSections {
  const size = Math.sqrt(matrix.length);
  const maskBytes = Math.ceil(size / 8);
  const rowDefaults = new Uint16Array(size);
  const rowStarts = new Uint32Array(size);
  const cellMasks = new Uint8Array(size * maskBytes);
  const cellCosts: number[] = [];
  for (let row = 0; row < size; row++) {
    const costs = matrix.subarray(row * size, (row + 1) * size);
    rowDefaults[row] = commonest(costs);
    rowStarts[row] = cellCosts.length;
    costs.forEach((cost, column) => {
      if (cost === rowDefaults[row]) return;
      cellMasks[row * maskBytes + (column >> 3)] |= 1 << (column & 7);
      cellCosts.push(cost);
    });
  }
  return { rowDefaults, rowStarts, cellMasks, cellCosts: Uint16Array.from(cellCosts) };
}

/** What it costs for one part of speech to follow another. Rows are unpacked as they are first needed. */
export class Connections {
  /** The number of part-of-speech ids. */
  readonly size: number;
  private readonly rows: (Uint16Array | undefined)[];

  constructor(private readonly sections: ConnectionSections) {
    this.size = sections.rowDefaults.length;
    this.rows = Array.from({ length: this.size });
  }

  /** The cost of each left id after a word with this right id. */
  after(rightId: number): Uint16Array {
    return this.rows[rightId] ?? this.unpack(rightId);
  }

  private unpack(rightId: number): Uint16Array {
    const { rowDefaults, rowStarts, cellMasks, cellCosts } = this.sections;
    const row = new Uint16Array(this.size).fill(rowDefaults[rightId]);
    const maskBytes = Math.ceil(this.size / 8);
    for (let byte = 0, cell = rowStarts[rightId]; byte < maskBytes; byte++) {
      for (let mask = cellMasks[rightId * maskBytes + byte]; mask !== 0; mask &= mask - 1) {
        row[8 * byte + 31 - Math.clz32(mask & -mask)] = cellCosts[cell++];
      }
    }
    this.rows[rightId] = row;
    return row;
  }
}
