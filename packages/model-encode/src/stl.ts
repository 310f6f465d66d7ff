import { type Model, type Point, toSource } from "@karakuri/voxel";
import { placeUpright, type Surface, vertexAt } from "./surface.ts";

const TITLE_BYTES = 80;
const TRIANGLE_BYTES = 50;
const TRIANGLES_PER_CHUNK = 4096;

/** A binary STL file. Its z is up. */
export function* stlChunks(model: Model, surface: Surface): Generator<Uint8Array> {
  const placement = placeUpright(model, "z");
  const count = surface.triangles.length / 3;
  const header = Buffer.alloc(TITLE_BYTES + 4);
  // A title that starts with "solid" would pass for ASCII STL.
  header.write("Voxel model");
  header.writeUInt32LE(count, TITLE_BYTES);
  yield header;
  for (let first = 0; first < count; first += TRIANGLES_PER_CHUNK) {
    const length = Math.min(TRIANGLES_PER_CHUNK, count - first);
    const chunk = new DataView(new ArrayBuffer(length * TRIANGLE_BYTES));
    for (let i = 0; i < length; i++) {
      const numbers = surface.triangles.slice(3 * (first + i), 3 * (first + i + 1));
      const corners = numbers.map((number) => toSource(placement, vertexAt(surface, number)));
      writeTriangle(chunk, i * TRIANGLE_BYTES, corners);
    }
    yield new Uint8Array(chunk.buffer);
  }
}

function writeTriangle(chunk: DataView, offset: number, [a, b, c]: Point[]): void {
  for (let axis = 0; axis < 3; axis++) {
    const [u, v] = [(axis + 1) % 3, (axis + 2) % 3];
    // Every face is square to an axis, so the sign is all there is to its normal.
    const normal = Math.sign((b[u] - a[u]) * (c[v] - a[v]) - (b[v] - a[v]) * (c[u] - a[u]));
    const at = offset + 4 * axis;
    chunk.setFloat32(at, normal, true);
    chunk.setFloat32(at + 12, a[axis], true);
    chunk.setFloat32(at + 24, b[axis], true);
    chunk.setFloat32(at + 36, c[axis], true);
  }
}
