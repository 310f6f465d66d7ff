import * as v from "valibot";

const whole = v.pipe(v.number(), v.integer(), v.minValue(0));
const numbers = (length: number): v.GenericSchema<number[]> => v.pipe(v.array(v.number()), v.length(length));
const list = <Item extends v.GenericSchema>(
  item: Item,
): v.OptionalSchema<v.ArraySchema<Item, undefined>, readonly []> => v.optional(v.array(item), [] as const);

export const TRIANGLES = 4;
export const TRIANGLE_STRIP = 5;

/** What the geometry of a glTF 2.0 scene depends on. */
export const gltfSchema = v.object({
  extensionsRequired: list(v.string()),
  extensionsUsed: list(v.string()),
  scene: v.optional(whole, 0),
  scenes: list(v.object({ nodes: list(whole) })),
  nodes: list(
    v.object({
      mesh: v.optional(whole),
      children: list(whole),
      matrix: v.optional(numbers(16)),
      translation: v.optional(numbers(3), [0, 0, 0]),
      rotation: v.optional(numbers(4), [0, 0, 0, 1]),
      scale: v.optional(numbers(3), [1, 1, 1]),
    }),
  ),
  meshes: list(
    v.object({
      primitives: list(
        v.object({
          attributes: v.object({ POSITION: v.optional(whole) }),
          indices: v.optional(whole),
          mode: v.optional(v.pipe(whole, v.maxValue(6)), TRIANGLES),
        }),
      ),
    }),
  ),
  accessors: list(
    v.object({
      bufferView: v.optional(whole),
      byteOffset: v.optional(whole, 0),
      componentType: v.picklist([5120, 5121, 5122, 5123, 5125, 5126]),
      normalized: v.optional(v.boolean(), false),
      count: whole,
      sparse: v.optional(v.unknown()),
    }),
  ),
  bufferViews: list(
    v.object({
      buffer: whole,
      byteOffset: v.optional(whole, 0),
      byteStride: v.optional(v.pipe(whole, v.minValue(4))),
    }),
  ),
  buffers: list(v.object({ uri: v.optional(v.string()) })),
});

export type Gltf = v.InferOutput<typeof gltfSchema>;
