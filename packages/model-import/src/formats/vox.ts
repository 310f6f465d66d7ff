import { checkLimit, InputError, quote } from "@karakuri/core";
import type { Point } from "@karakuri/voxel";
import { type Cloud, MAX_VOXELS, type PointVisitor } from "../shape.ts";
import { type Keyframe, readVoxFile, type VoxFile, type VoxModel, type VoxNode } from "./vox-chunks.ts";

/** Groups can be shared, so a small file could otherwise describe an endless scene. */
const MAX_SCENE_NODES = 1_000_000;

/** Part `i` of the image of a point `p` is `signs[i] * p[axes[i]] + shift[i]`. */
interface Transform {
  axes: number[];
  signs: number[];
  shift: number[];
}

interface Instance {
  model: VoxModel;
  transform: Transform;
}

const IDENTITY: Transform = { axes: [0, 1, 2], signs: [1, 1, 1], shift: [0, 0, 0] };
const IDENTITY_ROTATION = "4";

/** Reads all that shows in a MagicaVoxel scene, at one frame if it is animated. */
export function readVox(bytes: Uint8Array, frame?: number): Cloud {
  const file = readVoxFile(bytes);
  const frames = countFrames(file);
  if (file.models.length === 0) throw new InputError("the file has no model; expected an XYZI chunk");
  if (frame !== undefined && frame >= frames) {
    throw new InputError(`there is no frame ${frame}; the last is ${frames - 1}`);
  }
  const instances =
    file.nodes.size > 0
      ? walkScene(file, frame ?? 0)
      : [{ model: file.models[frame ?? 0], transform: IDENTITY }];
  const count = instances.reduce((sum, { model }) => sum + model.voxels.length / 4, 0);
  checkLimit(count, MAX_VOXELS, "voxels");
  return {
    kind: "cloud",
    up: "z",
    voxelSize: 1,
    ...(instances.length === 1 && cubeOf(instances[0])),
    note: frames > 1 && frame === undefined ? `took frame 0 of ${frames}; --frame picks another` : undefined,
    forEach(visit): void {
      for (const instance of instances) visitVoxels(instance, visit);
    },
  };
}

function frameOf({ attributes }: Keyframe): number {
  return Number(attributes.get("_f")) || 0;
}

/** Before there were scenes, several models in a file were the frames of an animation. */
function countFrames({ models, nodes }: VoxFile): number {
  if (nodes.size === 0) return models.length;
  const keyframes = [...nodes.values()].flatMap((node): Keyframe[] =>
    node.kind === "group" ? [] : node.keyframes,
  );
  return keyframes.reduce((count, keyframe) => Math.max(count, frameOf(keyframe) + 1), 1);
}

function keyframeAt<Key extends Keyframe>(keyframes: Key[], frame: number): Key | undefined {
  return keyframes.findLast((keyframe) => frameOf(keyframe) <= frame) ?? keyframes[0];
}

function walkScene({ models, nodes, hiddenLayers }: VoxFile, frame: number): Instance[] {
  const instances: Instance[] = [];
  const queue: [id: number, transform: Transform][] = [[0, IDENTITY]];
  for (const [id, transform] of queue) {
    checkLimit(queue.length, MAX_SCENE_NODES, "scene nodes");
    const node = nodes.get(id);
    if (!node) throw new InputError(`the scene uses node ${id}, which is not in the file`);
    if (node.hidden) continue;
    if (node.kind === "group") {
      for (const child of node.children) queue.push([child, transform]);
    } else if (node.kind === "shape") {
      const model = models[keyframeAt(node.keyframes, frame)?.model ?? -1];
      if (!model) throw new InputError("the shape's model is not in the file", { offset: node.offset });
      // A model turns about the voxel corner at its middle.
      const shift = model.size.map((side) => -Math.floor(side / 2));
      instances.push({ model, transform: compose(transform, { ...IDENTITY, shift }) });
    } else if (!hiddenLayers.has(node.layer)) {
      queue.push([node.child, compose(transform, parseTransform(keyframeAt(node.keyframes, frame), node))]);
    }
  }
  return instances;
}

/** Both fields are decimal text. `_r` packs the matrix: where each row has its one, and the rows' signs. */
function parseTransform(keyframe: Keyframe | undefined, { offset }: VoxNode): Transform {
  const rotation = keyframe?.attributes.get("_r") ?? IDENTITY_ROTATION;
  const translation = keyframe?.attributes.get("_t") ?? "0 0 0";
  const bits = Number(rotation);
  const [first, second] = [bits & 3, (bits >> 2) & 3];
  if (first === second || first === 3 || second === 3) {
    throw new InputError(`_r is ${quote(rotation)}; expected a rotation`, { offset });
  }
  const shift = translation.trim().split(/\s+/).map(Number);
  if (shift.length !== 3 || !shift.every(Number.isSafeInteger)) {
    throw new InputError(`_t is ${quote(translation)}; expected three whole numbers`, { offset });
  }
  return {
    axes: [first, second, 3 - first - second],
    signs: [4, 5, 6].map((bit) => ((bits >> bit) & 1 ? -1 : 1)),
    shift,
  };
}

function apply({ axes, signs, shift }: Transform, point: number[]): number[] {
  return axes.map((axis, i) => signs[i] * point[axis] + shift[i]);
}

function compose(outer: Transform, inner: Transform): Transform {
  return {
    axes: outer.axes.map((axis) => inner.axes[axis]),
    signs: outer.axes.map((axis, i) => outer.signs[i] * inner.signs[axis]),
    shift: apply(outer, inner.shift),
  };
}

function cubeOf({ model: { size }, transform }: Instance): Pick<Cloud, "corner" | "resolution"> {
  if (size[0] < 1 || size.some((side) => side !== size[0])) return {};
  const corner = apply(transform, size).map((part, i) => Math.min(part, transform.shift[i]));
  return { corner: corner as Point, resolution: size[0] };
}

function visitVoxels(
  { model: { voxels }, transform: { axes, signs, shift } }: Instance,
  visit: PointVisitor,
): void {
  const part = (at: number, i: number): number => signs[i] * (voxels[at + axes[i]] + 0.5) + shift[i];
  for (let at = 0; at < voxels.length; at += 4) visit(part(at, 0), part(at, 1), part(at, 2));
}
