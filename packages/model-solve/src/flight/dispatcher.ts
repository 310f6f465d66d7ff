import { MAX_BOTS } from "@karakuri/nanobot";
import type { Random } from "@karakuri/runtime";
import { PARKED } from "./airspace.ts";
import { movesOver } from "./distance.ts";
import { type Bot, type Fleet, Patience } from "./fleet.ts";
import { findParking } from "./parking.ts";
import { arrivalAt, nearestPost, type Post } from "./post.ts";

/** A bot for each of some posts, and the step in which they can all act. Undefined stands for a new bot. */
export interface Group<Member = Bot | undefined> {
  bots: Member[];
  step: number;
}

export interface Staffing {
  /** No fewer than any group needs. */
  maxBots: number;
  /** The share of its distance from the origin by which a new bot is expected to be late. */
  lateness: number;
  /** What a step of delay to a group costs, where a step that one bot spends flying or waiting costs 1. */
  haste: number;
}

interface Wishes {
  /** A bot that should be in the group. */
  leader?: Bot;
  /** The posts that go to any bot that may be blocking the way to them. The leader is then passed over. */
  wary?: "cramped" | "all";
}

interface Orders {
  patience: number;
  /** The cells on which bots may stand. */
  allowed?: (cell: number) => boolean;
  /** Sends the bots in a random order, where the usual one has failed. */
  shuffler?: Random;
}

/** Among equals, a bot that exists is better than a new one, and a near one than a far one. */
const NEW_BOT_COST = 0.5;
const NEARNESS_WEIGHT = 0.002;
/** In a trade of posts, the later arrival counts this much more than the earlier. */
const LATER_WEIGHT = 64;
/** A post is cramped if it can be reached from no more cells than this. */
const CRAMPED = 3;
/** How much of the air around a post is searched for bots. */
const NOOK_CELLS = 300;
const SHUNNED_STRIKES = 8;
const SHUNNED_COST = 1e4;
const WORK_PER_PAIRING = 4;

/** Chooses bots for posts, and flies them there. */
export class Dispatcher {
  private strikes = 0;
  /** For each bot that seems to be shut in, say behind another in a tunnel, the strike until which it is shunned. */
  private readonly shunnedUntil = new Int32Array(MAX_BOTS);

  /** @param appeal For each cell, how good it is for a bot to end up there. */
  constructor(
    private readonly fleet: Fleet,
    private readonly staffing: Staffing,
    private readonly appeal?: Uint8Array,
  ) {}

  get spareBots(): number {
    return this.staffing.maxBots - this.fleet.bots.length;
  }

  /** The group that wastes least time, judged by distances alone. */
  choose(posts: readonly Post[], notBefore: number, { leader, wary }: Wishes): Group {
    const group: Group = { bots: posts.map(() => undefined), step: notBefore };
    const enlist = (i: number, bot: Bot | undefined): void => {
      group.bots[i] = bot;
      group.step = Math.max(group.step, this.arrival(bot, posts[i]));
    };
    const watched = wary
      ? this.inOrder(posts, group).filter((i) => wary === "all" || this.isCramped(posts[i]))
      : [];
    for (const i of watched) enlist(i, this.botInTheWay(posts[i], group));
    if (leader && !wary) enlist(nearestPost(leader, posts), leader);
    for (let i = 0, spare = this.spareBots; i < posts.length; i++) {
      if (!group.bots[i]) enlist(i, this.bestBot(posts[i], group, spare > 0));
      if (!group.bots[i]) spare--;
    }
    if (posts.length > 2) this.tradePosts(posts, group, notBefore, watched);
    this.fleet.meter.spend(posts.length * (this.fleet.bots.length + posts.length) * WORK_PER_PAIRING);
    return group;
  }

  /** Flies a group to its posts. If that fails, or takes too long, it is for the caller to rewind the fleet. */
  muster(posts: readonly Post[], group: Group, notBefore: number, orders: Orders): Group<Bot> | undefined {
    const mustered: Group<Bot> = { bots: [], step: notBefore };
    const order = this.inOrder(posts, group);
    orders.shuffler?.shuffle(order);
    for (const i of order) {
      const bot = group.bots[i] ?? this.hire(posts[i], orders);
      if (!bot) return undefined;
      const goal = this.fleet.beside(posts[i].cell, bot, mustered.step, orders.allowed);
      goal.appeal = this.appeal;
      if (!this.fleet.send(bot, goal, orders.patience)) {
        if (orders.patience >= Patience.long) this.shunnedUntil[bot.label] = this.strikes + SHUNNED_STRIKES;
        return undefined;
      }
      mustered.bots[i] = bot;
      mustered.step = Math.max(mustered.step, bot.free);
    }
    return mustered;
  }

  /** Has a mustered group void the boxes of its posts. There is no rewinding past this. */
  strike(posts: readonly Post[], { bots, step }: Group<Bot>): void {
    for (const [i, post] of posts.entries()) this.fleet.act(bots[i], "void", step, post.cell, post.opposite);
    this.fleet.settle();
    this.strikes++;
  }

  private arrival(bot: Bot | undefined, post: Post): number {
    return bot
      ? arrivalAt(bot, post)
      : Math.round(this.staffing.lateness * movesOver(post.x, post.y, post.z));
  }

  private hire(post: Post, { allowed }: Orders): Bot | undefined {
    const parking = findParking(this.fleet.airspace, post, allowed);
    return parking === undefined ? undefined : this.fleet.place(parking, this.arrival(undefined, post));
  }

  /**
   * The order in which to man posts. Cramped ones come first, the lowest first, before other bots block the
   * way. Then the latest, so that the others know how much time they have.
   */
  private inOrder(posts: readonly Post[], { bots }: Group): number[] {
    const urgency = posts.map((post, i) =>
      this.isCramped(post) ? PARKED - post.y : this.arrival(bots[i], post),
    );
    return posts.map((_, i) => i).sort((a, b) => urgency[b] - urgency[a]);
  }

  private isCramped(post: Post): boolean {
    return this.fleet.airspace.countStands(post.cell) <= CRAMPED;
  }

  /** The first bot that the air around a post leads to, if one is close. In a tunnel, no other can get past it. */
  private botInTheWay(post: Post, group: Group): Bot | undefined {
    const { airspace, lattice, bots } = this.fleet;
    const cells = new Set(
      lattice.near.map((offset) => post.cell + offset).filter((cell) => airspace.isOpen(cell)),
    );
    for (const cell of cells) {
      const bot = airspace.freeFrom[cell] === PARKED ? bots.find((other) => other.cell === cell) : undefined;
      if (bot && !group.bots.includes(bot)) return bot;
      if (cells.size > NOOK_CELLS) break;
      for (const face of lattice.faces) if (airspace.isOpen(cell + face)) cells.add(cell + face);
    }
    return undefined;
  }

  private bestBot(post: Post, group: Group, mayHire: boolean): Bot | undefined {
    const { haste } = this.staffing;
    const debut = this.arrival(undefined, post);
    let least = mayHire ? haste * Math.max(group.step, debut) - debut + NEW_BOT_COST : Infinity;
    let best: Bot | undefined;
    for (const bot of this.fleet.bots) {
      const distance = Math.abs(post.x - bot.x) + Math.abs(post.y - bot.y) + Math.abs(post.z - bot.z);
      const cost = haste * Math.max(group.step, arrivalAt(bot, post)) - bot.free + NEARNESS_WEIGHT * distance;
      const shunning = this.shunnedUntil[bot.label] > this.strikes ? SHUNNED_COST : 0;
      if (cost + shunning >= least || group.bots.includes(bot)) continue;
      least = cost + shunning;
      best = bot;
    }
    return best;
  }

  /** Lets pairs trade posts, other than the `fixed` ones, while that brings the later of the two in sooner. */
  private tradePosts(posts: readonly Post[], group: Group, notBefore: number, fixed: number[]): void {
    const { bots } = group;
    const delay = (first: Bot | undefined, second: Bot | undefined, i: number, j: number): number => {
      const [one, other] = [this.arrival(first, posts[i]), this.arrival(second, posts[j])];
      return LATER_WEIGHT * Math.max(one, other) + Math.min(one, other);
    };
    for (let improved = true; improved; ) {
      improved = false;
      for (let i = 0; i < bots.length; i++) {
        for (let j = 0; j < i; j++) {
          if (delay(bots[j], bots[i], i, j) >= delay(bots[i], bots[j], i, j)) continue;
          if (fixed.includes(i) || fixed.includes(j)) continue;
          [bots[i], bots[j]] = [bots[j], bots[i]];
          improved = true;
        }
      }
    }
    group.step = posts.reduce((step, post, i) => Math.max(step, this.arrival(bots[i], post)), notBefore);
  }
}
