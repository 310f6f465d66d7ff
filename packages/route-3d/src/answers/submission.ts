import { plainText } from "@karakuri/core";
import type { Point } from "@karakuri/voxel";
import { looksLikeNumberlink } from "../input/numberlink.ts";
import { parseContestAnswer } from "./contest.ts";
import { type NumberGrid, parseNumberGrid } from "./numberlink-answer.ts";

interface RouteList {
  routes: Point[][];
  /** The same routes in the problem's own coordinates, if the answer has any. */
  lines?: Point[][];
}

/** An answer that has not been judged: routes in any order, or a Numberlink grid. */
export type Submission = RouteList | NumberGrid;

/** Reads an answer in the Vignette Cup's form or in Numberlink's. */
export function parseAnswer(source: string): Submission {
  const text = plainText(source);
  return looksLikeNumberlink(text) ? parseNumberGrid(text) : { routes: parseContestAnswer(text) };
}
