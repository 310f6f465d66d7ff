import { type Box, emptyGrid, forEachFace, type Grid, type Point } from "@karakuri/voxel";
import { BufferGeometry, Float32BufferAttribute, Group, type Material, Mesh } from "three";
import type { Volume } from "../../scene/scene.ts";

const CHUNK = 32;
/** A chunk is copied with a border of its neighbours' voxels, which say which of its faces are hidden. */
const BLOCK = CHUNK + 2;

/** Makes the material of a chunk, given its voxels and their border. */
export type Finish = (block: Grid) => Material;

interface Chunk {
  block: Grid;
  mesh: Mesh<BufferGeometry, Material>;
}

/** The visible faces of a block, merged into rectangles, without those of its border. */
function geometryOf(block: Grid): BufferGeometry {
  const [positions, normals, indices]: number[][] = [[], [], []];
  forEachFace(block, ({ normal, corners }) => {
    const axis = normal.findIndex((part) => part !== 0);
    const owner = corners[0][axis] - Math.max(normal[axis], 0);
    const inner = corners.map((corner) => corner.map((at) => Math.min(Math.max(at, 1), CHUNK + 1)));
    const hasArea = inner[0].every((at, i) => i === axis || at !== inner[2][i]);
    if (owner < 1 || owner > CHUNK || !hasArea) return;
    const first = positions.length / 3;
    for (const corner of inner) {
      positions.push(...corner);
      normals.push(...normal);
    }
    indices.push(first, first + 1, first + 2, first, first + 2, first + 3);
  });
  return new BufferGeometry()
    .setAttribute("position", new Float32BufferAttribute(positions, 3))
    .setAttribute("normal", new Float32BufferAttribute(normals, 3))
    .setIndex(indices);
}

function areEqual(a: Uint8Array, b: Uint8Array): boolean {
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  return true;
}

/** A volume as a mesh for each chunk, so that a change or a cut rebuilds only the chunks that it touches. */
export class VoxelMesh extends Group {
  private readonly counts: number[];
  private readonly chunks = new Map<number, Chunk>();
  private readonly stale = new Set<number>();
  /** The number of layers shown. */
  private layerCount: number;

  constructor(
    private readonly volume: Volume,
    private readonly finish: Finish,
  ) {
    super();
    this.counts = volume.size.map((side) => Math.ceil(side / CHUNK));
    this.layerCount = volume.size[1];
    this.touch({ min: [0, 0, 0], max: volume.size });
  }

  touch({ min, max }: Box): void {
    const { counts } = this;
    const first = (axis: number): number => Math.floor(Math.max(min[axis] - 1, 0) / CHUNK);
    const last = (axis: number): number => Math.min((max[axis] + 1) / CHUNK, counts[axis] - 1);
    for (let x = first(0); x <= last(0); x++) {
      for (let y = first(1); y <= last(1); y++) {
        for (let z = first(2); z <= last(2); z++) this.stale.add((x * counts[1] + y) * counts[2] + z);
      }
    }
  }

  /** Shows only the lowest layers. */
  cut(layerCount: number): void {
    const [width, , depth] = this.volume.size;
    const [low, high] = [Math.min(layerCount, this.layerCount), Math.max(layerCount, this.layerCount)];
    this.touch({ min: [0, low, 0], max: [width, high, depth] });
    this.layerCount = layerCount;
  }

  /** Brings the meshes up to date with the volume. */
  rebuild(): void {
    for (const index of this.stale) this.rebuildChunk(index);
    this.stale.clear();
  }

  private rebuildChunk(index: number): void {
    const [, rows, columns] = this.counts;
    const place = [Math.floor(index / columns / rows), Math.floor(index / columns) % rows, index % columns];
    const corner = place.map((at) => at * CHUNK - 1) as Point;
    const block = this.copyBlock(corner);
    const old = this.chunks.get(index);
    if (old && areEqual(old.block.cells, block.cells)) return;
    if (old) {
      old.mesh.removeFromParent().geometry.dispose();
      old.mesh.material.dispose();
      this.chunks.delete(index);
    }
    if (!block.cells.includes(0) || !block.cells.includes(1)) return;
    const mesh = new Mesh(geometryOf(block), this.finish(block));
    mesh.position.set(...corner);
    mesh.castShadow = !mesh.material.transparent;
    mesh.receiveShadow = !mesh.material.transparent;
    this.chunks.set(index, { block, mesh });
    this.add(mesh);
  }

  private copyBlock([left, bottom, back]: Point): Grid {
    const { size, cells } = this.volume;
    const block = emptyGrid(BLOCK);
    const [start, end] = [Math.max(back, 0), Math.min(back + BLOCK, size[2])];
    for (let x = Math.max(left, 0); x < Math.min(left + BLOCK, size[0]); x++) {
      for (let y = Math.max(bottom, 0); y < Math.min(bottom + BLOCK, this.layerCount); y++) {
        const row = (x * size[1] + y) * size[2];
        const into = ((x - left) * BLOCK + y - bottom) * BLOCK + start - back;
        block.cells.set(cells.subarray(row + start, row + end), into);
      }
    }
    return block;
  }
}
