import { checkLimit, InputError, pastLimit, quote } from "@karakuri/core";
import { GrowingList } from "@karakuri/runtime";
import earcut from "earcut";
import { type LineReader, pushPoint } from "./lines.ts";
import { MAX_TRIANGLES, type Mesh } from "./mesh.ts";

const MAX_FACE_CORNERS = 10_000;
const MAX_VERTICES = 3 * MAX_TRIANGLES;

/** Reads the vertices and faces of a Wavefront OBJ file. Materials, normals, groups and lines hold no volume. */
export class ObjReader implements LineReader<Mesh> {
  private readonly vertices = new GrowingList(Float64Array);
  /** For each face: its line, its number of corners, then their vertices from 0, which may be yet to come. */
  private readonly faces = new GrowingList(Float64Array);
  private triangles = 0;
  /** The start of a statement whose line ended in a backslash. */
  private continued = "";

  add(text: string, line: number): void {
    const comment = text.indexOf("#");
    const statement = this.continued + (comment < 0 ? text : text.slice(0, comment)).trim();
    // Only in these is a backslash surely no part of a Windows path.
    if (statement.endsWith("\\") && /^[vf]\s/i.test(statement)) {
      checkLimit(statement.length, 32 * MAX_FACE_CORNERS, "characters in a statement", { line });
      this.continued = `${statement.slice(0, -1)} `;
      return;
    }
    this.continued = "";
    const words = statement.trimEnd().split(/\s+/);
    switch (words[0].toLowerCase()) {
      case "v":
        pushPoint(this.vertices, words, line);
        if (this.vertices.length / 3 > MAX_VERTICES) throw pastLimit(MAX_VERTICES, "vertices", { line });
        break;
      case "f":
      case "fo":
        this.addFace(words, line);
        break;
      case "surf":
        throw new InputError("found a free-form surface; expected polygons (export it as a mesh)", { line });
    }
  }

  finish(): Mesh {
    if (this.continued) throw new InputError("the file ends in a backslash; expected the rest of the line");
    const vertices = this.vertices.view();
    const faces = this.faces.view();
    const corners = new Float64Array(9 * this.triangles);
    let length = 0;
    for (let at = 0; at < faces.length; at += 2 + faces[at + 1]) {
      const face = faces.subarray(at + 2, at + 2 + faces[at + 1]);
      checkVertices(face, vertices.length / 3, faces[at]);
      for (const corner of face.length === 3 ? [0, 1, 2] : splitPolygon(face, vertices)) {
        for (let axis = 0; axis < 3; axis++) corners[length++] = vertices[3 * face[corner] + axis];
      }
    }
    return { kind: "mesh", up: "y", corners: corners.subarray(0, length) };
  }

  private addFace(words: string[], line: number): void {
    const count = words.length - 1;
    if (count < 3) throw new InputError(`the face has ${count} corners; expected at least 3`, { line });
    checkLimit(count, MAX_FACE_CORNERS, "corners in a face", { line });
    this.triangles += count - 2;
    if (this.triangles > MAX_TRIANGLES) throw pastLimit(MAX_TRIANGLES, "triangles", { line });
    this.faces.push(line);
    this.faces.push(count);
    for (let i = 1; i <= count; i++) {
      const number = /^[-+]?\d+(\/|$)/.test(words[i]) ? Number.parseInt(words[i], 10) : 0;
      const vertex = number < 0 ? this.vertices.length / 3 + number : number - 1;
      if (vertex < 0) {
        throw new InputError(`a corner is ${quote(words[i])}; expected a vertex's number, from 1`, { line });
      }
      this.faces.push(vertex);
    }
  }
}

function checkVertices(face: Float64Array, count: number, line: number): void {
  for (const vertex of face) {
    if (vertex >= count)
      throw new InputError(`a corner is vertex ${vertex + 1}; the file has ${count}`, { line });
  }
}

/** Triangles for a polygon that may be concave, as positions in `face`, wound as it is. */
function splitPolygon(face: Float64Array, vertices: Float64Array): number[] {
  const areas = [0, 1, 2].map((axis) => signedArea(flatten(face, vertices, axis)));
  const axis = areas.reduce((best, area, i) => (Math.abs(area) > Math.abs(areas[best]) ? i : best), 0);
  // earcut winds its triangles anticlockwise, whichever way the polygon runs.
  const triangles = earcut(flatten(face, vertices, axis));
  return areas[axis] < 0 ? triangles.reverse() : triangles;
}

/** The polygon as seen along an axis. */
function flatten(face: Float64Array, vertices: Float64Array, axis: number): number[] {
  const flat: number[] = [];
  for (const vertex of face)
    flat.push(vertices[3 * vertex + ((axis + 1) % 3)], vertices[3 * vertex + ((axis + 2) % 3)]);
  return flat;
}

function signedArea(flat: number[]): number {
  let sum = 0;
  for (let i = 0, j = flat.length - 2; i < flat.length; j = i, i += 2) {
    sum += (flat[j] - flat[i]) * (flat[j + 1] + flat[i + 1]);
  }
  return sum / 2;
}
