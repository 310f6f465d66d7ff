import { type Input, InputError } from "@karakuri/core";
import { mdlSize } from "../mdl.ts";
import { detectModel, type ModelInputFormat } from "../read.ts";
import { type LineReader, readLines } from "./lines.ts";
import type { Mesh } from "./mesh.ts";
import { ObjReader } from "./obj.ts";
import { MAX_STL_BYTES, readBinaryStl, STL_HEADER_BYTES, StlTextReader, stlSize } from "./stl.ts";

export const MESH_FORMATS = ["stl", "obj", "3mf", "glb"] as const;
export type MeshFormat = (typeof MESH_FORMATS)[number];

/** How much of a file's text `detectMesh` should see. */
export const OPENING_CHARACTERS = 1 << 16;
/** All that matters in OBJ and STL is ASCII, and a comment in any encoding is good Latin-1. */
const TEXT_ENCODING = "latin1";

/** Their headers and faces would pass for points, or their bytes for a damaged STL file. */
const OTHER_FORMATS: [name: string, opening: RegExp][] = [
  ["PLY", /^ply\s+(format|comment)\s/],
  ["OFF", /^(#.*\n\s*)*(ST)?C?N?OFF(?![a-z])/],
  ["PCD", /^# \.PCD /],
  ["FBX", /^(Kaydara FBX|; FBX )/],
  ["STEP", /^ISO-10303-21;/],
  ["IGES", /^.{72}S[ 0]{6}1$/m],
  ["XML", /^<\?xml\s/],
  ["Blender", /^BLENDER[-_]/],
];

/**
 * The format of a mesh, if the file holds one. It throws for the 3D formats that are not read.
 *
 * @param opening The start of the file, decoded as text whether it is or not.
 */
export function detectMesh(opening: string): MeshFormat | undefined {
  const [other] = OTHER_FORMATS.find(([, pattern]) => pattern.test(opening)) ?? [];
  if (other)
    throw new InputError(`found a file in ${other} format; export it as a mesh: STL, OBJ, 3MF or GLB`);
  if (opening.startsWith("PK\x03\x04")) return "3mf";
  if (/^glTF[^ -~]/.test(opening)) return "glb";
  if (isBinary(opening) || /^solid\b(.*\n\s*(facet|endsolid)\b|.*\s*$)/i.test(opening)) return "stl";
  return /^[ \t]*(v\s+[-+.\d]|f\s+-?\d|mtllib\s)/im.test(opening) ? "obj" : undefined;
}

/** `detectModel` where other formats are expected too. A `.mdl` is known by a size that any file may have by chance. */
export async function detectOwnModel(input: Input): Promise<ModelInputFormat | undefined> {
  const format = await detectModel(input);
  if (format === undefined) return undefined;
  if (format === "json") {
    if (!/^\{\s*"(asset|accessors)"/.test(await input.peekText())) return format;
    throw new InputError("found a .gltf file; export it in the binary form, GLB");
  }
  const head = await input.peek(STL_HEADER_BYTES);
  const opening = await input.peekText(OPENING_CHARACTERS);
  const isForeign =
    stlSize(head) === mdlSize(head[0]) ||
    /^(VOX |#binvox|glTF|PK\W)/.test(opening) ||
    !/[\0\ufffd]/.test(opening);
  return isForeign ? undefined : format;
}

/** Many binary STL files start with "solid" too, but the count of triangles always has a zero byte. */
function isBinary(opening: string): boolean {
  return opening.slice(0, STL_HEADER_BYTES).includes("\0");
}

/** For OBJ and STL. */
export function plainReaderFor(
  format: MeshFormat,
  opening: string,
): LineReader<Mesh> | ((bytes: Uint8Array) => Mesh) {
  if (format === "obj") return new ObjReader();
  return isBinary(opening) ? readBinaryStl : new StlTextReader();
}

/** Reads text as it arrives, since it can be many times larger than its numbers. */
export async function readMesh(
  input: Input,
  format: MeshFormat,
  onProgress?: (share: number) => void,
): Promise<Mesh> {
  // These two need libraries that would slow every start.
  if (format === "glb") return (await import("./glb.ts")).readGlb(await input.bytes(MAX_STL_BYTES));
  if (format === "3mf") return (await import("./three-mf.ts")).readThreeMf(await input.bytes(MAX_STL_BYTES));
  const reader = plainReaderFor(format, await input.peekText(STL_HEADER_BYTES));
  if (typeof reader === "function") return reader(await input.bytes(MAX_STL_BYTES));
  return readLines(input, reader, onProgress, TEXT_ENCODING);
}
