// Changes to whole routes, which ruin and recreate could reach only by way of much worse plans. Each returns whether
// the vehicles may have what they get.
import { List } from "../problem/list";
import { Node } from "../problem/node";
import { link, unlink } from "../routes/solution";

const ours = new List<Node>();
const theirs = new List<Node>();

/** What follows `a` and what follows `b`, in two routes, change places. */
export function swapTails(a: Node, b: Node): bool {
  take(a, a.route.end.prev, ours);
  take(b, b.route.end.prev, theirs);
  return put(theirs, a) && put(ours, b);
}

/** Joins `a` to `b`, and what followed each to the other, turning round all that must be. */
export function cross(a: Node, b: Node): bool {
  const start = b.route.start;
  if (a.route === b.route) return precedes(a, b) ? reverseBetween(a, b) : reverseBetween(b, a);
  take(a, a.route.end.prev, ours);
  take(start, b, theirs);
  ours.reverse();
  theirs.reverse();
  return put(theirs, a) && put(ours, start);
}

function precedes(a: Node, b: Node): bool {
  let node = a;
  while (node !== b && node !== a.route.end) node = node.next;
  return node === b;
}

function reverseBetween(after: Node, last: Node): bool {
  take(after, last, ours);
  ours.reverse();
  return put(ours, after);
}

function take(after: Node, last: Node, nodes: List<Node>): void {
  nodes.length = 0;
  for (let node = after; node !== last; node = node.next) nodes.push(node.next);
  for (let i = 0; i < nodes.length; i++) unlink(nodes.at(i));
}

function put(nodes: List<Node>, first: Node): bool {
  const kind = first.route.kind;
  let after = first;
  for (let i = 0; i < nodes.length; i++) {
    const node = nodes.at(i);
    if (node.isStop ? !kind.serves(node) : !kind.reloadPlaces.includes(node.place)) return false;
    link(node, after);
    after = node;
  }
  return first.route.reloads <= kind.maxReloads;
}
