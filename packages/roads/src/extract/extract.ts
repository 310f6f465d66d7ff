import type { Box } from "../geometry.ts";
import type { Nodes } from "./nodes.ts";
import type { Restriction, Ways } from "./ways.ts";

/** What one traveller needs of an extract. */
export interface Extract {
  nodes: Nodes;
  ways: Ways;
  restrictions: Restriction[];
  /** As the file states them, or else those of its nodes. */
  bounds: Box;
}
