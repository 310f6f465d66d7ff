const integers = (...values: number[]) => Buffer.from(Int32Array.from(values).buffer);
const join = (...parts: (Uint8Array | string)[]) => Buffer.concat(parts.map((part) => Buffer.from(part)));

function chunk(id: string, ...parts: Uint8Array[]) {
  const content = join(...parts);
  return join(id, integers(content.length, 0), content);
}

function dictionary(entries: Record<string, string> = {}) {
  const texts = Object.entries(entries).flat();
  return join(integers(texts.length / 2), ...texts.map((text) => join(integers(text.length), text)));
}

export function voxFile(...chunks: Uint8Array[]) {
  const children = join(...chunks);
  return join("VOX ", integers(200), "MAIN", integers(0, children.length), children);
}

export function model(size: number[], voxels: number[][]) {
  const bytes = Uint8Array.from(voxels.flatMap((voxel) => [...voxel, 1]));
  return join(chunk("SIZE", integers(...size)), chunk("XYZI", integers(voxels.length), bytes));
}

export function transform(id: number, child: number, frame = {}, { layer = 0, attributes = {} } = {}) {
  return chunk(
    "nTRN",
    integers(id),
    dictionary(attributes),
    integers(child, -1, layer, 1),
    dictionary(frame),
  );
}

export const group = (id: number, children: number[]) =>
  chunk("nGRP", integers(id), dictionary(), integers(children.length, ...children));
export const shape = (id: number, modelId: number) =>
  chunk("nSHP", integers(id), dictionary(), integers(1, modelId), dictionary());
export const hiddenLayer = (id: number) =>
  chunk("LAYR", integers(id), dictionary({ _hidden: "1" }), integers(-1));
