import type { Box } from "@karakuri/voxel";
import type { Airspace } from "../flight/airspace.ts";
import { type Post, postsOf } from "../flight/post.ts";
import type { Meter } from "../meter.ts";
import type { Site } from "../site.ts";
import { gap, grow, volume } from "../space/box.ts";
import { BoxIndex } from "../space/box-index.ts";
import type { Lattice } from "../space/lattice.ts";
import { canSpare, rankFromBelow, UNRANKED } from "./supports.ts";

/** A box of the model, to be removed in one step. */
export interface Piece {
  readonly box: Box;
  readonly posts: Post[];
  /** The remaining pieces that share a face with it. */
  neighbours: Piece[];
  rank: number;
  /** The first step in which it can go without dropping a piece planned before it. */
  notBefore: number;
  /** `buried`: some corner is out of reach. `pinned`: something may depend on it. */
  state: "buried" | "pinned" | "ready" | "gone";
  /** Its place among the ready pieces. */
  slot: number;
  /** How often bots have failed to get to it. */
  misses: number;
}

/** How many pieces may have to find new support when one goes. A wider search is made only at a standstill. */
const RERANK_LIMIT = 24;
/** Pieces beside a hollow no larger than this are left for the next standstill to notice. */
const SMALL_HOLLOW = 200;
const WORK_PER_PIECE = 3000;
const WORK_PER_VOXEL = 15;

/** The pieces that remain of a model, and which of them could go next. */
export class PieceSet {
  readonly ready: Piece[] = [];
  readonly remaining = new Set<Piece>();
  /** For each cell, how many corners of remaining pieces a bot could reach from it. */
  readonly appeal: Uint8Array;
  /** The cells that each step turns Void. */
  readonly removed: number[][] = [];
  /** Whether a piece has gone although something hung on it. */
  dropped = false;
  /** How many posts the ready pieces have. */
  vacancies = 0;
  private readonly lattice: Lattice;
  private readonly index: BoxIndex<Piece>;
  private readonly readyIndex: BoxIndex<Piece>;

  constructor(
    private readonly site: Site,
    private readonly airspace: Airspace,
    boxes: readonly Box[],
    private readonly meter: Meter,
  ) {
    this.lattice = site.lattice;
    this.appeal = new Uint8Array(site.lattice.size);
    this.index = new BoxIndex(site.lattice.resolution);
    this.readyIndex = new BoxIndex(site.lattice.resolution);
    const pieces = boxes.map((box) => this.add(box, 0));
    rankFromBelow(pieces);
    for (const piece of pieces) this.uncover(piece);
  }

  readyIn(region: Box): Piece[] {
    return this.readyIndex.overlapping(region);
  }

  /** Whether a ready piece can go with all else grounded. If not, it is no longer ready. */
  confirm(piece: Piece): boolean {
    if (piece.rank >= UNRANKED || canSpare(piece, RERANK_LIMIT, false)) return true;
    this.setState(piece, "pinned");
    return false;
  }

  /** Readies a pinned piece if the widest search finds other support for all that hangs on it. */
  unpin(piece: Piece): boolean {
    if (!canSpare(piece, Infinity, true)) return false;
    // It now hangs on the others, and nothing on it.
    piece.rank = piece.neighbours.reduce((rank, other) => Math.max(rank, other.rank + 1), 0);
    this.setState(piece, "ready");
    return true;
  }

  /** Readies a pinned piece although what hangs on it will float. */
  drop(piece: Piece): void {
    this.dropped = true;
    piece.rank = UNRANKED;
    this.setState(piece, "ready");
  }

  remove(piece: Piece, step: number): void {
    this.delete(piece);
    this.delaySupport(piece, step);
    this.meter.spend(volume(piece.box) * WORK_PER_VOXEL);
    this.removed[step] ??= [];
    const hollowOpened =
      this.airspace.clear(piece.box, step, this.removed[step]) > volume(piece.box) + SMALL_HOLLOW;
    for (const other of hollowOpened ? this.remaining : this.index.overlapping(grow(piece.box, 1))) {
      this.uncover(other);
    }
    for (const other of piece.neighbours) if (other.state === "pinned") this.setState(other, "ready");
  }

  /** Replaces a piece by parts that make it up. */
  split(piece: Piece, parts: readonly Box[]): void {
    const pieces = parts.map((box) => this.add(box, piece.notBefore));
    rankFromBelow(pieces);
    this.delete(piece);
    for (const part of pieces) this.uncover(part);
  }

  /** Readies a buried piece if all its corners have come within reach. */
  uncover(piece: Piece): void {
    if (piece.state === "buried" && piece.posts.every((post) => this.airspace.isExposed(post.cell))) {
      this.setState(piece, "ready");
    }
  }

  private add(box: Box, notBefore: number): Piece {
    const neighbours = this.index.overlapping(grow(box, 1)).filter((other) => gap(box, other.box) <= 1);
    const rank = this.isAnchored(box) ? 0 : UNRANKED;
    const posts = postsOf(this.lattice, box);
    const piece: Piece = { box, posts, neighbours, rank, notBefore, state: "buried", slot: 0, misses: 0 };
    for (const other of neighbours) other.neighbours.push(piece);
    this.index.add(piece);
    this.meter.spend(WORK_PER_PIECE);
    this.remaining.add(piece);
    this.addAppeal(piece, 1);
    return piece;
  }

  private delete(piece: Piece): void {
    if (piece.rank < UNRANKED) canSpare(piece, Infinity, true);
    this.setState(piece, "gone");
    for (const { neighbours } of piece.neighbours) neighbours.splice(neighbours.indexOf(piece), 1);
    this.index.delete(piece);
    this.remaining.delete(piece);
    this.addAppeal(piece, -1);
  }

  private addAppeal({ posts }: Piece, amount: number): void {
    const { near } = this.lattice;
    for (const { cell } of posts) for (let i = 0; i < near.length; i++) this.appeal[cell + near[i]] += amount;
  }

  private isAnchored(box: Box): boolean {
    const { kept } = this.site;
    let anchored = box.min[1] === 0;
    if (kept) this.lattice.forEachAround(box, (cell) => (anchored ||= kept[cell] === 1));
    return anchored;
  }

  /** Pieces are not planned in the order of their steps, so a neighbour must promise to stay as long as this one. */
  private delaySupport({ box, neighbours }: Piece, step: number): void {
    if (this.isAnchored(box) || neighbours.some((other) => other.notBefore >= step)) return;
    if (neighbours.length > 0) neighbours.reduce((a, b) => (b.rank < a.rank ? b : a)).notBefore = step;
  }

  private setState(piece: Piece, state: Piece["state"]): void {
    const { ready } = this;
    if (piece.state === "ready") {
      const last = ready.pop() ?? piece;
      if (last !== piece) ready[piece.slot] = last;
      last.slot = piece.slot;
      this.readyIndex.delete(piece);
      this.vacancies -= piece.posts.length;
    }
    if (state === "ready") {
      piece.slot = ready.push(piece) - 1;
      this.readyIndex.add(piece);
      this.vacancies += piece.posts.length;
    }
    piece.state = state;
  }
}
