import { type Model, toSource } from "@karakuri/voxel";
import { placeUpright, type Surface, vertexAt } from "./surface.ts";

/** Enough for any model, and few enough to hide the noise of multiplying by the scale. */
const SIGNIFICANT_DIGITS = 12;
const LINES_PER_CHUNK = 1024;

/** A Wavefront OBJ file. Its y is up. */
export function* objChunks(model: Model, surface: Surface): Generator<string> {
  const { vertices, triangles } = surface;
  const placement = placeUpright(model, "y");
  yield "o model\n";
  yield* chunksOfLines(vertices.length / 3, (i) => {
    const point = toSource(placement, vertexAt(surface, i));
    return `v ${point.map((part) => Number(part.toPrecision(SIGNIFICANT_DIGITS))).join(" ")}\n`;
  });
  yield* chunksOfLines(
    triangles.length / 3,
    (i) => `f ${triangles[3 * i] + 1} ${triangles[3 * i + 1] + 1} ${triangles[3 * i + 2] + 1}\n`,
  );
}

function* chunksOfLines(count: number, line: (index: number) => string): Generator<string> {
  for (let first = 0; first < count; first += LINES_PER_CHUNK) {
    yield Array.from({ length: Math.min(LINES_PER_CHUNK, count - first) }, (_, i) => line(first + i)).join(
      "",
    );
  }
}
