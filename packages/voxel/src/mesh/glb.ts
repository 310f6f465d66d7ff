import { checkLimit, InputError } from "@karakuri/core";
import { mat4 } from "gl-matrix";
import * as v from "valibot";
import { type Gltf, gltfSchema, TRIANGLE_STRIP, TRIANGLES } from "./gltf-schema.ts";
import { MAX_TRIANGLES, type Mesh } from "./mesh.ts";
import { flattenScene, type IndexedTriangles, type Instance, type Transform } from "./scene.ts";

const HEADER_BYTES = 12;
const CHUNK_HEADER_BYTES = 8;
/** These change the geometry. Those for materials, textures and lights do not. */
const UNREAD_EXTENSIONS = /draco|meshopt|gpu_instancing/;

/** By `componentType`. A normalised value is a share of `full`. */
const COMPONENTS = {
  5120: { bytes: 1, read: "getInt8", full: 127 },
  5121: { bytes: 1, read: "getUint8", full: 255 },
  5122: { bytes: 2, read: "getInt16", full: 32_767 },
  5123: { bytes: 2, read: "getUint16", full: 65_535 },
  5125: { bytes: 4, read: "getUint32", full: 1 },
  5126: { bytes: 4, read: "getFloat32", full: 1 },
} as const;

interface Glb {
  gltf: Gltf;
  binary: DataView;
}

/** Reads the default scene of a binary glTF 2.0 file, at rest. Its unit is the metre. */
export function readGlb(bytes: Uint8Array): Mesh {
  const glb = splitChunks(bytes);
  const { scenes, scene, nodes, extensionsUsed, extensionsRequired } = glb.gltf;
  const unread = [...extensionsRequired, ...extensionsUsed].find((name) => UNREAD_EXTENSIONS.test(name));
  if (unread) throw new InputError("uses compression or GPU instancing; export the GLB without them");

  const instanceOf = (id: number): Instance<number> => {
    const { matrix, rotation, translation, scale } = itemOf(nodes, id, "node");
    const transform = matrix ?? mat4.fromRotationTranslationScale([], rotation, translation, scale);
    return { id, transform: transform as Transform };
  };
  const meshes: IndexedTriangles[][] = [];
  let triangles = 0;
  const meshesOf = (mesh: number): IndexedTriangles[] => {
    meshes[mesh] ??= itemOf(glb.gltf.meshes, mesh, "mesh").primitives.flatMap((primitive) => {
      const read = readPrimitive(glb, primitive);
      triangles += (read?.indices.length ?? 0) / 3;
      checkLimit(triangles, MAX_TRIANGLES, "triangles");
      return read ?? [];
    });
    return meshes[mesh];
  };
  const corners = flattenScene(itemOf(scenes, scene, "scene").nodes.map(instanceOf), (id) => {
    const { mesh, children } = nodes[id];
    return { meshes: mesh === undefined ? [] : meshesOf(mesh), children: children.map(instanceOf) };
  });
  return { kind: "mesh", up: "y", corners };
}

function splitChunks(bytes: Uint8Array): Glb {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const chunkAt = (offset: number): Uint8Array => {
    const start = offset + CHUNK_HEADER_BYTES;
    const end = start > bytes.length ? Infinity : start + view.getUint32(offset, true);
    if (end > bytes.length) throw new InputError("the GLB file is cut short", { offset: bytes.length });
    return bytes.subarray(start, end);
  };
  const json = chunkAt(HEADER_BYTES);
  const version = view.getUint32(4, true);
  if (version !== 2) throw new InputError(`is glTF version ${version}; expected 2`);
  const next = HEADER_BYTES + CHUNK_HEADER_BYTES + json.length;
  const binary = next < bytes.length ? chunkAt(next) : new Uint8Array(0);

  const parsed = v.safeParse(v.pipe(v.string(), v.parseJson(), gltfSchema), new TextDecoder().decode(json));
  if (!parsed.success) {
    throw new InputError(`the GLB file is damaged, at ${v.getDotPath(parsed.issues[0]) ?? "its JSON"}`);
  }
  return { gltf: parsed.output, binary: new DataView(binary.buffer, binary.byteOffset, binary.length) };
}

function itemOf<Item>(items: Item[], index: number, noun: string): Item {
  if (index >= items.length) throw new InputError(`uses ${noun} ${index}, but has only ${items.length}`);
  return items[index];
}

/** Points and lines hold no volume, and give nothing. */
function readPrimitive(
  glb: Glb,
  { attributes, indices, mode }: Gltf["meshes"][number]["primitives"][number],
): IndexedTriangles | undefined {
  if (mode < TRIANGLES || attributes.POSITION === undefined) return undefined;
  const vertices = readAccessor(glb, attributes.POSITION, 3);
  const order =
    indices === undefined
      ? new Float64Array(vertices.length / 3).map((_, vertex) => vertex)
      : readAccessor(glb, indices, 1);
  if (mode === TRIANGLES) return { vertices, indices: order.subarray(0, order.length - (order.length % 3)) };
  const unrolled = new Float64Array(3 * Math.max(0, order.length - 2));
  for (let i = 0; i + 2 < order.length; i++) {
    const places = mode === TRIANGLE_STRIP ? [i, i + 1 + (i % 2), i + 2 - (i % 2)] : [i + 1, i + 2, 0];
    for (const [corner, place] of places.entries()) unrolled[3 * i + corner] = order[place];
  }
  return { vertices, indices: unrolled };
}

function readAccessor({ gltf, binary }: Glb, index: number, width: number): Float64Array {
  const { bufferView, byteOffset, componentType, normalized, count, sparse } = itemOf(
    gltf.accessors,
    index,
    "accessor",
  );
  if (bufferView === undefined || sparse)
    throw new InputError("has sparse geometry; export it as STL or OBJ");
  const view = itemOf(gltf.bufferViews, bufferView, "buffer view");
  if (itemOf(gltf.buffers, view.buffer, "buffer").uri !== undefined) {
    throw new InputError("keeps its geometry in another file; export it as one GLB");
  }
  const { bytes, read, full } = COMPONENTS[componentType];
  const start = view.byteOffset + byteOffset;
  const stride = view.byteStride ?? bytes * width;
  if (start + (count - 1) * stride + bytes * width > binary.byteLength) {
    throw new InputError(`accessor ${index} runs past the end of the file`);
  }
  return new Float64Array(count * width).map((_, i) => {
    const value = binary[read](start + Math.floor(i / width) * stride + (i % width) * bytes, true);
    return normalized ? Math.max(value / full, -1) : value;
  });
}
