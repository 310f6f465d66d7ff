/** The rules again, sharing no code with the tool, for tests and benchmarks to check it against. */

type Vector = readonly [x: number, y: number];

interface Ghost {
  kind: string;
  at: Vector;
  /** Its last move. */
  going?: Vector;
  junctions: number;
}

interface Position {
  at: Vector;
  ghosts: Ghost[];
  /** A bit for each square with a dot. */
  dots: bigint;
  eaten: number;
}

const STEPS: Record<string, Vector> = { j: [0, 1], h: [-1, 0], k: [0, -1], l: [1, 0], ".": [0, 0] };
const COMPASS = [..."jhkl"].map((move) => STEPS[move]);

const plus = (a: Vector, b: Vector): Vector => [a[0] + b[0], a[1] + b[1]];
const same = (a: Vector, b: Vector): boolean => a[0] === b[0] && a[1] === b[1];

export class Referee {
  private readonly limit: number;
  private readonly rows: string[];
  private readonly start: Position = { at: [0, 0], ghosts: [], dots: 0n, eaten: 0 };

  constructor(map: string) {
    const [limit, , ...rows] = map.trim().split(/\r?\n/);
    this.limit = Number(limit);
    this.rows = rows;
    for (const [y, row] of rows.entries()) {
      for (const [x, kind] of [...row].entries()) {
        if (kind === "@") this.start.at = [x, y];
        if (kind === ".") this.start.dots |= this.bit([x, y]);
        if (/[A-Z]/.test(kind)) this.start.ghosts.push({ kind, at: [x, y], junctions: 0 });
      }
    }
  }

  score(moves: string): number {
    let position = this.start;
    if (moves.length > this.limit) return 0;
    for (let time = 1; time <= this.limit; time++) {
      const step = STEPS[moves[time - 1] ?? "."];
      if (!step || !this.isOpen(plus(position.at, step))) return 0;
      const next = this.after(position, step);
      if (!next) break;
      if (next.dots === 0n) return next.eaten + this.limit - time;
      position = next;
    }
    return position.eaten;
  }

  /** The best score, by trying every move from every position. */
  bestScore(): number {
    const seen = new Set<string>();
    let layer = [this.start];
    let best = 0;
    for (let time = 1; time <= this.limit; time++) {
      layer = layer
        .flatMap((position) => this.successors(position))
        .filter((position) => {
          const key = `${position.at} ${position.dots} ${JSON.stringify(position.ghosts)}`;
          return !seen.has(key) && seen.add(key);
        });
      for (const { dots, eaten } of layer) {
        if (dots === 0n) return eaten + this.limit - time;
        best = Math.max(best, eaten);
      }
    }
    return best;
  }

  private successors(position: Position): Position[] {
    const steps = Object.values(STEPS).filter((step) => this.isOpen(plus(position.at, step)));
    return steps.flatMap((step) => this.after(position, step) ?? []);
  }

  /** Undefined if Pac-Man is caught. */
  private after(position: Position, step: Vector): Position | undefined {
    const at = plus(position.at, step);
    const ghosts = position.ghosts.map((ghost) => this.haunt(ghost, position.at));
    const swapped = (ghost: Ghost, i: number): boolean =>
      same(ghost.at, position.at) && same(position.ghosts[i].at, at);
    if (ghosts.some((ghost, i) => same(ghost.at, at) || swapped(ghost, i))) return undefined;
    const dots = position.dots & ~this.bit(at);
    return { at, ghosts, dots, eaten: position.eaten + Number(dots !== position.dots) };
  }

  private haunt(ghost: Ghost, pacman: Vector): Ghost {
    const open = COMPASS.filter((step) => this.isOpen(plus(ghost.at, step)));
    let { junctions } = ghost;
    let wishes: Vector[] = [];
    if (ghost.going && open.length === 2) {
      const back: Vector = [-ghost.going[0], -ghost.going[1]];
      wishes = open.filter((step) => !same(step, back));
    } else if (ghost.going && open.length > 2) {
      const [dx, dy] = ghost.going;
      const across: Vector = [Math.sign(pacman[0] - ghost.at[0]), 0];
      const upOrDown: Vector = [0, Math.sign(pacman[1] - ghost.at[1])];
      const leftFirst: Vector[] = [[dy, -dx], ghost.going, [-dy, dx]];
      const lists: Record<string, Vector[]> = {
        V: [upOrDown, across],
        H: [across, upOrDown],
        L: leftFirst,
        R: leftFirst.toReversed(),
      };
      wishes = lists[ghost.kind] ?? lists["LR"[junctions]];
      if (ghost.kind === "J") junctions = 1 - junctions;
    }
    const going = wishes.find((wish) => open.some((step) => same(step, wish))) ?? open[0];
    return { kind: ghost.kind, at: plus(ghost.at, going), going, junctions };
  }

  private isOpen([x, y]: Vector): boolean {
    return this.rows[y][x] !== "#";
  }

  private bit([x, y]: Vector): bigint {
    return 1n << BigInt(y * this.rows[0].length + x);
  }
}
