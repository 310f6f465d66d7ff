import { MemoTable } from "@karakuri/runtime";
import type { Graph } from "../graph.ts";
import { Board, Status } from "./board.ts";

/** The number of a claim that is refuted. Sums of open numbers stay below it. */
const NEVER = 2 ** 30 - 1;

const MEMO_BYTES = 2 ** 27;
/** A move is followed until it looks this much worse than the next best, which saves going back and forth. */
const STICKINESS = 1.5;
const NODE_WORK = 30;

/** Estimates of the work left to prove that the player to move wins, or loses. 0 is a proof. */
export interface Numbers {
  win: number;
  lose: number;
}

interface Child extends Numbers {
  edge: number;
  /** The hash of the position as the move leaves it, before it is reduced. */
  keyA: number;
  keyB: number;
}

/** A position on the path being searched. It is left once either of its numbers reaches its limit. */
interface Node {
  /** How the parent knows it. */
  self: Child;
  size: number;
  keyA: number;
  keyB: number;
  children: Child[];
  winLimit: number;
  loseLimit: number;
}

/**
 * Depth-first proof-number search, which always works on the line that is nearest to a proof. In shiritori that
 * finds the narrow attacks that leave the opponent few replies. Games can be many thousands of words long, so
 * the path is a list, not the call stack.
 */
export class ProofSearch {
  private readonly board: Board;
  private readonly memo = new MemoTable(MEMO_BYTES);

  constructor(graph: Graph) {
    this.board = new Board(graph);
  }

  /** Steps of inner loops so far. */
  get work(): number {
    return this.board.work;
  }

  /** The opponent's numbers after a word of this link, given some more work. Calling again goes on from there. */
  examine(link: number, work: number): Numbers {
    const { board } = this;
    const undo = board.play(link);
    const end = board.work + work;
    const result: Child = { edge: link, keyA: 0, keyB: 0, win: 1, lose: 1 };
    const root = this.enter(result, board.counts.length, NEVER, NEVER);
    const path = root ? [root] : [];
    while (path.length > 0) {
      const node = path[path.length - 1];
      const next = this.advance(node, board.work < end);
      if (next === node) continue;
      if (next) path.push(next);
      else if (path.pop() !== root) board.counts[node.self.edge]++;
    }
    undo();
    return result;
  }

  /** Updates a node, and returns the next to work on: a child, itself, or nothing if it is to be left. */
  private advance(node: Node, mayGoOn: boolean): Node | undefined {
    const { self, children } = node;
    let best = children[0];
    let secondLose = NEVER;
    let hardest = 0;
    let open = 0;
    for (const child of children) {
      if (child.lose < best.lose) {
        secondLose = best.lose;
        best = child;
      } else if (child !== best) secondLose = Math.min(secondLose, child.lose);
      hardest = Math.max(hardest, child.win);
      if (child.win > 0) open++;
    }
    // Most lines meet again, so a sum over the children would count the same work many times.
    self.win = best.lose;
    self.lose = open === 0 || hardest === NEVER ? hardest : Math.min(NEVER - 1, hardest + open - 1);
    this.board.work += children.length;
    if (!mayGoOn || self.win >= node.winLimit || self.lose >= node.loseLimit) {
      this.memo.save(node.keyA, node.keyB, self.win, self.lose);
      this.memo.save(self.keyA, self.keyB, self.win, self.lose);
      return undefined;
    }

    const winLimit = node.loseLimit === NEVER ? NEVER : node.loseLimit - open + 1;
    const loseLimit = Math.min(node.winLimit, Math.floor(secondLose * STICKINESS) + 1);
    this.board.counts[best.edge]--;
    const next = this.enter(best, node.size, winLimit, loseLimit);
    if (next) return next;
    this.board.counts[best.edge]++;
    this.memo.save(best.keyA, best.keyB, best.win, best.lose);
    return node;
  }

  /** Opens the position after a move, unless it is settled or known to be past the limits. */
  private enter(self: Child, size: number, winLimit: number, loseLimit: number): Node | undefined {
    const { board, memo } = this;
    const letter = board.to[self.edge];
    const status = board.reduce(letter, size);
    board.work += NODE_WORK;
    if (status !== Status.open) {
      self.win = status === Status.winning ? 0 : NEVER;
      self.lose = NEVER - self.win;
      return undefined;
    }
    const keyA = board.hash.halves[0];
    const keyB = board.hash.halves[1];
    if (memo.load(keyA, keyB) && (memo.first >= winLimit || memo.second >= loseLimit)) {
      self.win = memo.first;
      self.lose = memo.second;
      return undefined;
    }
    const children = board.movesFrom(letter).map((edge) => this.childOf(keyA, keyB, edge));
    return { self, size: board.size, keyA, keyB, children, winLimit, loseLimit };
  }

  private childOf(parentA: number, parentB: number, edge: number): Child {
    const { memo, board } = this;
    const { hash } = board;
    hash.set(parentA, parentB);
    hash.toggleLetter(board.from[edge]);
    hash.toggleLetter(board.to[edge]);
    hash.toggleEdge(edge, board.counts[edge]);
    hash.toggleEdge(edge, board.counts[edge] - 1);
    board.work += NODE_WORK >> 2;
    const keyA = hash.halves[0];
    const keyB = hash.halves[1];
    if (memo.load(keyA, keyB)) return { edge, keyA, keyB, win: memo.first, lose: memo.second };
    return { edge, keyA, keyB, win: 1, lose: board.choices[board.to[edge]] };
  }
}
