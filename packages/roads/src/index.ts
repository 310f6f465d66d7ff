export { boxAround } from "./geometry.ts";
export * from "./options.ts";
export { openRoads, type Roads } from "./roads.ts";
export { type Fault, OffRoadError } from "./snap/snap.ts";
