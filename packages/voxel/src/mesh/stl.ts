import { checkLimit, InputError, pastLimit, quote } from "@karakuri/core";
import { GrowingList } from "@karakuri/runtime";
import { type LineReader, pushPoint } from "./lines.ts";
import { MAX_TRIANGLES, type Mesh } from "./mesh.ts";

const COUNT_OFFSET = 80;
export const STL_HEADER_BYTES = 84;
const NORMAL_BYTES = 12;
const TRIANGLE_BYTES = 50;
const PADDING_BYTES = [0x00, 0x0a, 0x0d, 0x20];
export const MAX_STL_BYTES = STL_HEADER_BYTES + MAX_TRIANGLES * TRIANGLE_BYTES;

/** The size that a binary STL with this header has. */
export function stlSize(head: Uint8Array): number {
  if (head.length < STL_HEADER_BYTES) return STL_HEADER_BYTES;
  return (
    STL_HEADER_BYTES +
    TRIANGLE_BYTES * new DataView(head.buffer, head.byteOffset).getUint32(COUNT_OFFSET, true)
  );
}

export function readBinaryStl(bytes: Uint8Array): Mesh {
  const size = stlSize(bytes);
  if (bytes.length < size || !isPadding(bytes.subarray(size))) {
    throw new InputError(
      `the file has ${bytes.length} bytes; expected ${size} for a binary STL with this header (or is it in another format?)`,
      { offset: Math.min(bytes.length, size) },
    );
  }
  checkLimit((size - STL_HEADER_BYTES) / TRIANGLE_BYTES, MAX_TRIANGLES, "triangles");
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const corners = new Float64Array((9 * (size - STL_HEADER_BYTES)) / TRIANGLE_BYTES);
  for (let start = STL_HEADER_BYTES + NORMAL_BYTES, i = 0; i < corners.length; start += TRIANGLE_BYTES) {
    for (let offset = start; offset < start + 36; offset += 4) {
      const value = view.getFloat32(offset, true);
      if (!Number.isFinite(value))
        throw new InputError(`a coordinate is ${value}; expected a number`, { offset });
      corners[i++] = value;
    }
  }
  return { kind: "mesh", up: "z", corners };
}

/** Some programs end the file with a line break, or fill up its last block with zeros. */
function isPadding(bytes: Uint8Array): boolean {
  return bytes.every((byte) => PADDING_BYTES.includes(byte));
}

/** The keywords that may follow each. A file may hold several solids. */
const FOLLOWERS = new Map([
  ["", ["solid"]],
  ["solid", ["facet", "endsolid"]],
  ["facet", ["outer"]],
  ["outer", ["vertex"]],
  ["vertex", ["vertex", "endloop"]],
  ["endloop", ["endfacet"]],
  ["endfacet", ["facet", "endsolid"]],
  ["endsolid", ["solid"]],
]);

export class StlTextReader implements LineReader<Mesh> {
  private readonly corners = new GrowingList(Float64Array);
  private keyword = "";
  private vertices = 0;
  private lastLine = 0;

  add(text: string, line: number): void {
    // Some exporters write "end solid".
    const trimmed = text.trim().replace(/^end +/i, "end");
    const keyword = /^\S*/.exec(trimmed)?.[0].toLowerCase();
    if (!keyword) return;
    const wanted = FOLLOWERS.get(this.keyword) ?? [];
    if (!wanted.includes(keyword)) {
      throw new InputError(`found ${quote(trimmed)}; expected ${wanted.join(" or ")}`, { line });
    }
    if (keyword === "vertex") this.addVertex(trimmed.split(/\s+/), line);
    else if (keyword === "endloop") this.endLoop(line);
    this.keyword = keyword;
    this.lastLine = line;
  }

  finish(): Mesh {
    if (this.keyword !== "endsolid") {
      throw new InputError("the file ends here; expected endsolid", { line: this.lastLine });
    }
    return { kind: "mesh", up: "z", corners: this.corners.view() };
  }

  private addVertex(words: string[], line: number): void {
    if (words.length > 4)
      throw new InputError(`the vertex has ${words.length - 1} numbers; expected 3`, { line });
    pushPoint(this.corners, words, line);
    this.vertices++;
    if (this.corners.length > 9 * MAX_TRIANGLES) throw pastLimit(MAX_TRIANGLES, "triangles", { line });
  }

  private endLoop(line: number): void {
    if (this.vertices !== 3)
      throw new InputError(`the facet has ${this.vertices} vertices; expected 3`, { line });
    this.vertices = 0;
  }
}
