export type { Leg } from "./draw/legs.ts";
export type { Streets } from "./draw/streets.ts";
export { type Box, boxAround, type Point, type Position } from "./geometry.ts";
export * from "./options.ts";
export { openRoads, type Roads } from "./roads.ts";
export type { RoadTable } from "./search/table.ts";
export { type Fault, OffRoadError } from "./snap/snap.ts";
