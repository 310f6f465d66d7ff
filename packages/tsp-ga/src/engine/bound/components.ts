/** Disjoint sets of nodes, which can be reset and used again without allocating. */
export class Components {
  count = 0;
  private readonly parents: Int32Array;

  constructor(size: number) {
    this.parents = new Int32Array(size);
    this.reset();
  }

  reset(): void {
    const { parents } = this;
    for (let node = 0; node < parents.length; node++) parents[node] = node;
    this.count = parents.length;
  }

  find(node: number): number {
    const { parents } = this;
    let root = node;
    while (parents[root] !== root) {
      parents[root] = parents[parents[root]];
      root = parents[root];
    }
    return root;
  }

  /** Returns whether the nodes were apart. */
  unite(a: number, b: number): boolean {
    const rootA = this.find(a);
    const rootB = this.find(b);
    if (rootA === rootB) return false;
    this.parents[Math.max(rootA, rootB)] = Math.min(rootA, rootB);
    this.count--;
    return true;
  }
}
