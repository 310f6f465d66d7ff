import type { Random } from "@karakuri/runtime";
import type { Box } from "@karakuri/voxel";
import { SOLID } from "../flight/airspace.ts";
import { Dispatcher, type Group, type Staffing } from "../flight/dispatcher.ts";
import { finishPlan } from "../flight/finish.ts";
import { type Bot, Fleet, Patience } from "../flight/fleet.ts";
import { type Post, postsOf } from "../flight/post.ts";
import { DeadEnd, type Meter } from "../meter.ts";
import { findFloatingSteps } from "../plan/floating.ts";
import type { Plan } from "../plan/plan.ts";
import type { Site } from "../site.ts";
import { AXES, contains, gap, grow, volume } from "../space/box.ts";
import { BoxIndex } from "../space/box-index.ts";
import type { Lattice } from "../space/lattice.ts";
import { STEPS_PER_DIG, type Tunnel } from "./access.ts";
import type { Blast } from "./blasts.ts";

export interface Logistics extends Staffing {
  /** How many steps a group should give up for a job that has one more step of work waiting on it. */
  chainPull: number;
}

/** A blast, or one of its tunnels. */
interface Job {
  boxes: Box[];
  /** For a tunnel, only its next voxel. */
  posts: Post[];
  tunnel?: Tunnel;
  /** The later jobs that touch this one. */
  followers: Job[];
  /** How many earlier jobs that touch this one are not yet planned. */
  awaited: number;
  notBefore: number;
  /** About how many steps this job and the longest chain of its followers take. */
  chain: number;
  misses: number;
}

const STEPS_PER_LINK = 2;
const MAX_MISSES = 16;
/** A job that has been missed twice waits for others, which may clear its way. */
const MISS_DELAY = 20;
const NOISE = 0.5;
const WORK_PER_VOXEL = 8;

/** Plans the flights for blasts. They keep their order where they touch, and otherwise go when groups are free. */
export function demolish(
  site: Site,
  blasts: Blast[],
  logistics: Logistics,
  random: Random,
  meter: Meter,
): Plan {
  const fleet = new Fleet(site.freshAirspace(meter), site.router, meter);
  const jobs = linkJobs(site.lattice, blasts);
  const maxBots = jobs.reduce((most, job) => Math.max(most, job.posts.length), logistics.maxBots);
  const wrecker = new Wrecker(fleet, { ...logistics, maxBots }, random);
  wrecker.run(jobs);
  return finishPlan(fleet, site, findFloatingSteps(site.lattice, wrecker.removed), random);
}

function linkJobs(lattice: Lattice, blasts: Blast[]): Job[] {
  const jobs: Job[] = [];
  const index = new BoxIndex<{ box: Box; job: Job }>(lattice.resolution);
  const add = (boxes: Box[], posts: Post[], tunnel?: Tunnel): void => {
    const job = { boxes, posts, tunnel, followers: [], awaited: 0, notBefore: 0, chain: 0, misses: 0 };
    const earlier = new Set(
      boxes.flatMap((box) => index.overlapping(grow(box, 1)).map((entry) => entry.job)),
    );
    for (const other of earlier) other.followers.push(job);
    job.awaited = earlier.size;
    for (const box of boxes) index.add({ box, job });
    jobs.push(job);
  };
  for (const { boxes, tunnels } of blasts) {
    for (const tunnel of tunnels) add([lattice.boundsOf(tunnel)], postAt(lattice, tunnel[0]), tunnel);
    const posts = boxes.flatMap((box) => postsOf(lattice, box));
    add(boxes, posts);
  }
  for (const job of jobs.toReversed()) {
    const own = job.tunnel ? job.tunnel.length * STEPS_PER_DIG : STEPS_PER_LINK;
    job.chain = own + job.followers.reduce((longest, { chain }) => Math.max(longest, chain), 0);
  }
  return jobs;
}

function postAt(lattice: Lattice, cell: number): Post[] {
  return postsOf(lattice, lattice.boundsOf([cell]));
}

/** List scheduling: of the jobs that are ready, the one that can go soonest or holds up most gets its group. */
class Wrecker {
  /** The cells that each step turns Void. */
  readonly removed: number[][] = [];
  private readonly dispatcher: Dispatcher;

  constructor(
    private readonly fleet: Fleet,
    private readonly logistics: Logistics,
    private readonly random: Random,
  ) {
    this.dispatcher = new Dispatcher(fleet, logistics);
  }

  run(jobs: Job[]): void {
    const ready = jobs.filter((job) => job.awaited === 0);
    while (ready.length > 0) {
      const { job, group } = this.choose(ready);
      const step = job.tunnel ? this.dig(job, job.tunnel, group) : this.blast(job, job.boxes, group)?.step;
      if (step === undefined) {
        if (++job.misses > MAX_MISSES) throw new DeadEnd("a group cannot get to its box");
        continue;
      }
      ready.splice(ready.indexOf(job), 1);
      for (const follower of job.followers) {
        const distance = Math.min(...job.boxes.flatMap((a) => follower.boxes.map((b) => gap(a, b))));
        if (distance <= 1) follower.notBefore = Math.max(follower.notBefore, step + 1 - distance);
        if (--follower.awaited === 0) ready.push(follower);
      }
    }
  }

  private choose(ready: Job[]): { job: Job; group: Group } {
    const offers = ready.map((job) => {
      const group = this.dispatcher.choose(job.posts, job.notBefore, {
        wary: job.misses % 2 === 0 ? "cramped" : "all",
      });
      const cost = group.step - this.logistics.chainPull * job.chain + NOISE * this.random.float();
      return { job, group, cost: cost + MISS_DELAY * (job.misses >> 1) };
    });
    return offers.reduce((best, offer) => (offer.cost < best.cost ? offer : best));
  }

  /** Gives the step of the last voxel. If the bot gets stuck, the rest of the tunnel is left for another try. */
  private dig(job: Job, tunnel: Tunnel, first: Group): number | undefined {
    const { lattice, airspace } = this.fleet;
    let group: Group | undefined = first;
    for (const cell of tunnel) {
      if (airspace.freeFrom[cell] !== SOLID) continue;
      job.posts = postAt(lattice, cell);
      group = this.blast(job, [lattice.boundsOf([cell])], group);
      if (!group) return undefined;
    }
    return group.step;
  }

  private blast(job: Job, boxes: Box[], group: Group): Group | undefined {
    const { posts } = job;
    const { fleet, dispatcher } = this;
    const isOutside = (cell: number): boolean => {
      const point = fleet.lattice.point(cell);
      return !boxes.some((box) => contains(box, point));
    };
    const checkpoint = fleet.checkpoint();
    const mustered = dispatcher.muster(posts, group, job.notBefore, {
      patience: job.misses < MAX_MISSES - 1 ? Patience.long : Patience.utmost,
      allowed: isOutside,
      shuffler: job.misses > 1 ? this.random : undefined,
    });
    if (!mustered || !fleet.bots.every((bot) => isOutside(bot.cell) || this.evict(bot, boxes, isOutside))) {
      fleet.rewind(checkpoint);
      return undefined;
    }
    const step = boxes.reduce(
      (latest, box) => Math.max(latest, fleet.airspace.clearFrom(box)),
      mustered.step,
    );
    dispatcher.strike(posts, { bots: mustered.bots, step });
    this.removed[step] ??= [];
    for (const box of boxes) {
      fleet.airspace.clear(box, step, this.removed[step]);
      fleet.meter.spend(volume(box) * WORK_PER_VOXEL);
    }
    return { bots: mustered.bots, step };
  }

  /** Flies a bot out of the boxes, through the nearest face that lets it. */
  private evict(bot: Bot, boxes: Box[], isOutside: (cell: number) => boolean): boolean {
    const { lattice } = this.fleet;
    const point = lattice.point(bot.cell);
    const exits = boxes
      .flatMap((box) =>
        AXES.flatMap((axis) =>
          [box.min, box.max].map((end) => end[axis] - point[axis]).map((by) => ({ axis, by })),
        ),
      )
      .sort((a, b) => Math.abs(a.by) - Math.abs(b.by));
    return exits.some(({ axis, by }) => {
      const goal = this.fleet.beside(bot.cell + by * lattice.strides[axis], bot, 0, isOutside);
      return this.fleet.send(bot, goal, Patience.long);
    });
  }
}
