import { defineWorker } from "@karakuri/runtime";
import { solveRegions } from "./engine/regions/solve-regions.ts";

export default defineWorker(import.meta, () => ({ solveRegions }), "region-worker");
