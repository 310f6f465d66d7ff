/** A node of the graph of what touches what. */
interface Supported<Node> {
  neighbours: Node[];
  /** 0 if it is held by the floor. Every other node has a neighbour of lower rank, which proves it grounded. */
  rank: number;
}

/** The rank of a node that is not known to be grounded. */
export const UNRANKED = 1 << 29;

/**
 * Ranks the unranked nodes that a path links to ranked ones, and says whether that was all of them. Ranks
 * spread outwards in rising order, so each is the length of a short way down.
 */
export function rankFromBelow<Node extends Supported<Node>>(nodes: readonly Node[]): boolean {
  const lowest = nodes.map((node) =>
    node.neighbours.reduce((rank, other) => Math.min(rank, other.rank), UNRANKED),
  );
  const queue = nodes.filter((node, i) => {
    if (node.rank === UNRANKED && lowest[i] < UNRANKED) node.rank = lowest[i] + 1;
    return node.rank < UNRANKED;
  });
  queue.sort((a, b) => a.rank - b.rank);
  for (const node of queue) {
    for (const other of node.neighbours) {
      if (other.rank !== UNRANKED) continue;
      other.rank = node.rank + 1;
      queue.push(other);
    }
  }
  return queue.length === nodes.length;
}

/**
 * Whether all else stays grounded without a node. Those that hang on it look for other support, as in the
 * trees of Even and Shiloach; if more than `limit` would have to, the answer is no. With `commit`, and a yes,
 * they keep their new ranks.
 */
export function canSpare<Node extends Supported<Node>>(node: Node, limit: number, commit: boolean): boolean {
  const loose = [node];
  const oldRanks = [node.rank];
  node.rank = UNRANKED;
  for (let i = 0; i < loose.length && loose.length <= limit + 1; i++) {
    for (const other of loose[i].neighbours) {
      if (other.rank <= oldRanks[i] || other.rank === UNRANKED || isHeld(other)) continue;
      loose.push(other);
      oldRanks.push(other.rank);
      other.rank = UNRANKED;
    }
  }
  // The node itself must not be ranked again, nor pass a rank on.
  node.rank = UNRANKED + 1;
  const spared = loose.length === 1 || (loose.length <= limit + 1 && rankFromBelow(loose.slice(1)));
  if (!spared || !commit) for (const [i, other] of loose.entries()) other.rank = oldRanks[i];
  return spared;
}

function isHeld<Node extends Supported<Node>>({ neighbours, rank }: Node): boolean {
  for (const other of neighbours) if (other.rank < rank) return true;
  return false;
}
