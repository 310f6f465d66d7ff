import type { Box } from "@karakuri/voxel";
import { cornersOf } from "../space/box.ts";
import type { Lattice } from "../space/lattice.ts";
import { movesToReach } from "./distance.ts";
import type { Bot } from "./fleet.ts";

/** A corner of a box, where one bot of a group is needed. */
export interface Post {
  cell: number;
  x: number;
  y: number;
  z: number;
  opposite: number;
}

export function postsOf(lattice: Lattice, box: Box): Post[] {
  return cornersOf(box).map(([x, y, z], i, corners) => ({
    cell: lattice.cell(x, y, z),
    x,
    y,
    z,
    opposite: lattice.cell(...corners[corners.length - 1 - i]),
  }));
}

/** The step in which a bot could act at a post, if nothing were in its way. */
export function arrivalAt(bot: Bot, post: Post): number {
  return bot.free + movesToReach(post.x - bot.x, post.y - bot.y, post.z - bot.z);
}

/** The index of the post that a bot could get to first. */
export function nearestPost(bot: Bot, posts: readonly Post[]): number {
  let [nearest, earliest] = [0, Infinity];
  for (let i = 0; i < posts.length; i++) {
    const arrival = arrivalAt(bot, posts[i]);
    if (arrival >= earliest) continue;
    nearest = i;
    earliest = arrival;
  }
  return nearest;
}
