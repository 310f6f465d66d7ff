import type { Steps } from "@karakuri/runtime";

/** Few, since one triangle may span the cube. */
const TRIANGLES_BETWEEN_PAUSES = 256;

/** Visits the place of each triangle's nine numbers. */
export function* forEachTriangle({ length }: Float32Array, visit: (at: number) => void): Steps<void> {
  for (let at = 0; at < length; ) {
    for (const end = Math.min(length, at + 9 * TRIANGLES_BETWEEN_PAUSES); at < end; at += 9) visit(at);
    yield at / length;
  }
}
