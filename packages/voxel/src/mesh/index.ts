export { type LineReader, readLines } from "./lines.ts";
export { MAX_COORDINATE, type Mesh } from "./mesh.ts";
export {
  detectMesh,
  detectOwnModel,
  MESH_FORMATS,
  OPENING_CHARACTERS,
  readMesh,
} from "./read.ts";
export { rasteriseSkin } from "./skin.ts";
export { MAX_STL_BYTES, STL_HEADER_BYTES } from "./stl.ts";
export { forEachTriangle, toGridUnits } from "./triangles.ts";
