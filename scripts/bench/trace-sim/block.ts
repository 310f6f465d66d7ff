import { emptyGrid, fillBox, type Grid } from "@karakuri/voxel";

const TILE = 31;
const TILES = 7;
const SIDE = TILE * TILES;
const RESOLUTION = 250;

/** Which way each of the four bots looks across its tile, along x and z. */
const CORNERS = [
  [1, 1],
  [-1, 1],
  [-1, -1],
  [1, -1],
];

/** Trace text, with the energy that the rules give for it. */
class Script {
  readonly lines: string[] = [];
  energy = 0;

  step(commands: string[], work = 0): void {
    this.lines.push(...commands);
    this.energy += 3 * RESOLUTION ** 3 + 20 * commands.length + work;
  }

  /** The last `flying` of `bots` bots fly along an axis, and the others wait. */
  fly(axis: number, distance: number, bots: number, flying = bots): void {
    for (let left = Math.abs(distance); left > 0; left -= 15) {
      const length = Math.min(left, 15);
      const move = `SMove ${[0, 0, 0].with(axis, Math.sign(distance) * length).join(" ")}`;
      const commands = Array.from({ length: bots }, (_, i) => (i < bots - flying ? "Wait" : move));
      this.step(commands, 2 * length * flying);
    }
  }
}

/** A solid block of ten million voxels. */
export function blockModel(): Grid {
  const grid = emptyGrid(RESOLUTION);
  fillBox(grid, { min: [1, 0, 1], max: [SIDE, SIDE - 1, SIDE] });
  return grid;
}

/** Four bots build or remove the block in Low, a tile of one layer at a time. */
export function blockTrace(op: "GFill" | "GVoid"): { text: string; energy: number } {
  const script = new Script();
  const [first, climb, last] = op === "GFill" ? [1, 1, SIDE + 1] : [SIDE, -1, 0];
  script.fly(1, first, 1);
  script.fly(0, 1, 1);
  script.fly(2, 1, 1);
  script.step(["Fission 1 0 0 1"], 24);
  script.fly(0, TILE - 2, 2, 1);
  script.step(["Fission 0 0 1 0", "Fission 0 0 1 0"], 48);
  script.fly(2, TILE - 2, 4, 2);
  for (let layer = 0; layer < SIDE; layer++) {
    coverLayer(script, op);
    script.fly(1, climb, 4);
  }
  script.fly(2, 2 - TILE, 4, 2);
  script.step(["FusionP 0 0 1", "FusionP 0 0 1", "FusionS 0 0 -1", "FusionS 0 0 -1"], -48);
  script.fly(0, 2 - TILE, 2, 1);
  script.step(["FusionP 1 0 0", "FusionS -1 0 0"], -24);
  script.fly(0, -1, 1);
  script.fly(2, -1, 1);
  script.fly(1, -last, 1);
  script.step(["Halt"]);
  return { text: script.lines.join("\n"), energy: script.energy };
}

function coverLayer(script: Script, op: "GFill" | "GVoid"): void {
  const commands = CORNERS.map(([x, z]) => `${op} 0 -1 0 ${x * (TILE - 1)} 0 ${z * (TILE - 1)}`);
  for (let x = 0; x < TILES; x++) {
    for (let z = 0; z < TILES; z++) {
      script.step(commands, (op === "GFill" ? 12 : -12) * TILE ** 2);
      script.fly(2, z < TILES - 1 ? TILE : TILE - SIDE, 4);
    }
    script.fly(0, x < TILES - 1 ? TILE : TILE - SIDE, 4);
  }
}
