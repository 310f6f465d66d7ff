import type { UpAxis } from "@karakuri/core/records/model";

export const MAX_TRIANGLES = 10_000_000;
/** The largest that a binary STL can hold. Products of such numbers stay finite. */
export const MAX_COORDINATE = 3.5e38;

/** Triangles in a file's own units and axes. */
export interface Mesh {
  kind: "mesh";
  /** The axis that is up by the format's habit. */
  up: UpAxis;
  /** Nine numbers a triangle: x, y and z of each corner, anticlockwise from outside. */
  corners: Float64Array;
}
