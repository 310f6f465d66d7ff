import { InputError, quote } from "@karakuri/core";
import { GrowingList } from "@karakuri/runtime";
import { openZip, parseXml, walkXml, type Zip } from "@karakuri/xml";
import type { Mesh } from "./mesh.ts";
import { flattenScene, IDENTITY, type Instance, type ScenePart, type Transform } from "./scene.ts";

const MODEL_RELATIONSHIP = "/3dmodel";
/** Objects that help a printer, and are no part of the product. */
const SUPPORT_TYPES = ["support", "solidsupport"];
const LIST_CAPACITY = 24;

/** Slicers keep each object in a file of its own, by the production extension. */
interface ObjectId {
  path: string;
  id: string;
}

interface ModelFile {
  objects: Map<string, ScenePart<ObjectId>>;
  build: Instance<ObjectId>[];
}

/** Reads what a 3MF package builds, in its own unit. */
export function readThreeMf(bytes: Uint8Array): Mesh {
  const zip = openZip(bytes);
  const files = new Map<string, ModelFile>();
  const fileAt = (path: string): ModelFile => {
    const file = files.get(path) ?? readModelFile(zip, path);
    files.set(path, file);
    return file;
  };
  const corners = flattenScene(fileAt(rootPath(zip)).build, ({ path, id }) => {
    const object = fileAt(path).objects.get(id);
    if (!object) throw new InputError(`uses the object ${quote(id)}, which ${quote(path)} does not hold`);
    return object;
  });
  return { kind: "mesh", up: "z", corners };
}

function rootPath(zip: Zip): string {
  const { children } = parseXml(zip.text("_rels/.rels") ?? "<Relationships/>");
  const model = children.find(({ attributes }) => attributes.Type?.endsWith(MODEL_RELATIONSHIP));
  if (model?.attributes.Target) return model.attributes.Target;
  throw new InputError("is a zip archive that holds no 3MF model; unpack it");
}

function readModelFile(zip: Zip, path: string): ModelFile {
  const text = zip.text(path);
  if (text === undefined) throw new InputError(`lacks its model, ${quote(path)}`);
  const file: ModelFile = { objects: new Map(), build: [] };
  let object: ScenePart<ObjectId> = { meshes: [], children: [] };
  const vertices = new GrowingList(Float64Array, LIST_CAPACITY);
  const indices = new GrowingList(Float64Array, LIST_CAPACITY);
  walkXml(text, {
    open(name, attributes, line) {
      const number = (key: string): number => readNumber(name, key, attributes[key], line);
      if (name === "vertex") for (const key of ["x", "y", "z"]) vertices.push(number(key));
      if (name === "triangle") for (const key of ["v1", "v2", "v3"]) indices.push(number(key));
      if (name === "component") object.children.push(readInstance(attributes, path, line));
      if (name === "item") file.build.push(readInstance(attributes, path, line));
      if (name !== "object") return;
      object = { meshes: [], children: [] };
      const isSupport = SUPPORT_TYPES.includes(attributes.type);
      file.objects.set(attributes.id, isSupport ? { meshes: [], children: [] } : object);
    },
    close(name) {
      if (name !== "mesh") return;
      object.meshes.push({ vertices: vertices.copy(), indices: indices.copy() });
      vertices.length = indices.length = 0;
    },
  });
  return file;
}

function readNumber(element: string, key: string, text: string | undefined, line: number): number {
  const value = text?.trim() ? Number(text) : Number.NaN;
  if (Number.isFinite(value)) return value;
  const found = text === undefined ? "missing" : quote(text);
  throw new InputError(`the ${element}'s ${key} is ${found}; expected a number`, { line });
}

function readInstance(attributes: Record<string, string>, ownPath: string, line: number): Instance<ObjectId> {
  const pathKey = Object.keys(attributes).find((key) => key.endsWith(":path"));
  return {
    id: { path: pathKey ? attributes[pathKey] : ownPath, id: attributes.objectid ?? "" },
    transform: attributes.transform ? readTransform(attributes.transform, line) : IDENTITY,
  };
}

/** Twelve numbers: where each of the three axes goes, and then the origin. */
function readTransform(text: string, line: number): Transform {
  const numbers = text.trim().split(/\s+/).map(Number);
  if (numbers.length !== 12 || !numbers.every(Number.isFinite)) {
    throw new InputError(`the transform is ${quote(text)}; expected 12 numbers`, { line });
  }
  return [0, 3, 6, 9].flatMap((start) => [...numbers.slice(start, start + 3), start === 9 ? 1 : 0]);
}
