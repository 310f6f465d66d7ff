import types from "mime-db";

/** Types whose endings say nothing about what a file holds. */
const NEUTRAL_TYPES = ["application/octet-stream", "text/plain"];
/** People use these for any output, though some format has claimed each. */
const NEUTRAL = ["dat", "data", "raw", "res", "run", "test", "tmp"];
/** Formats of our own fields that have no registered type. */
const UNREGISTERED = [
  ["jsonl", "ndjson", "npy", "npz", "mtx", "mat", "parquet", "pkl", "h5", "db", "sqlite", "zst"],
  ["mdl", "nbt", "vox", "binvox", "ply", "off", "fbx", "gcode", "step", "stp"],
  ["pbf", "shp", "gpkg", "tcx", "fit", "tsp", "atsp", "tour", "vrp", "sol", "aifc", "alac", "w64"],
].flat();

/** The endings that promise a format, for `-o` to refuse where the tool writes another. */
export function knownExtensions(): string {
  const registered = Object.entries(types).flatMap(([type, { extensions = [] }]) =>
    NEUTRAL_TYPES.includes(type) ? [] : extensions,
  );
  const known = new Set([...registered, ...UNREGISTERED].filter((ending) => !NEUTRAL.includes(ending)));
  return `${JSON.stringify([...known].sort().join(" "))}\n`;
}
