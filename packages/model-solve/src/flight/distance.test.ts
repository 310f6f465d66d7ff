import { expect, test } from "vitest";
import { movesOver } from "./distance.ts";

test("movesOver agrees with a breadth-first search over real moves", () => {
  const SIDE = 22;
  const unit = (axis: number, length: number) => [0, 1, 2].map((other) => (other === axis ? length : 0));
  const legs = (longest: number) =>
    [0, 1, 2].flatMap((axis) => Array.from({ length: longest }, (_, i) => unit(axis, i + 1)));
  const moves = [...legs(15), ...legs(5).flatMap((a) => legs(5).map((b) => a.map((part, i) => part + b[i])))];
  const fewest = new Int8Array(SIDE ** 3).fill(-1);
  const queue = [[0, 0, 0]];
  fewest[0] = 0;
  for (const [x, y, z] of queue) {
    const count = fewest[(x * SIDE + y) * SIDE + z];
    if (movesOver(x, -y, z) !== count) expect.fail(`(${x},${y},${z}) takes ${count} moves`);
    for (const [dx, dy, dz] of moves) {
      const next = ((x + dx) * SIDE + y + dy) * SIDE + z + dz;
      if (Math.max(x + dx, y + dy, z + dz) >= SIDE || fewest[next] >= 0) continue;
      fewest[next] = count + 1;
      queue.push([x + dx, y + dy, z + dz]);
    }
  }
  expect(queue).toHaveLength(SIDE ** 3);
});
