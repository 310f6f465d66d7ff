import { InputError, quote } from "@karakuri/core";
import type { Point } from "@karakuri/voxel";

// The format: MagicaVoxel-file-format-vox.txt and its extension, at https://github.com/ephtracy/voxel-model

type Dictionary = Map<string, string>;

export interface VoxModel {
  size: Point;
  /** x, y, z and a colour for each. */
  voxels: Uint8Array;
}

/** A choice that holds from the frame `_f` of an animation on. */
export interface Keyframe {
  attributes: Dictionary;
}

export type VoxNode = { offset: number; hidden: boolean } & (
  | { kind: "transform"; child: number; layer: number; keyframes: Keyframe[] }
  | { kind: "group"; children: number[] }
  | { kind: "shape"; keyframes: (Keyframe & { model: number })[] }
);

export interface VoxFile {
  models: VoxModel[];
  nodes: Map<number, VoxNode>;
  hiddenLayers: Set<number>;
}

/** Reads a stretch of the file, and never past its end. */
class Cursor {
  constructor(
    private readonly file: Buffer,
    public offset: number,
    private readonly end: number,
    private readonly what: string,
  ) {}

  get isDone(): boolean {
    return this.offset === this.end;
  }

  /** Moves past some bytes, and returns a cursor over them. */
  section(length: number, what: string): Cursor {
    return new Cursor(this.file, this.skip(length), this.offset, what);
  }

  bytes(length: number): Buffer {
    return this.file.subarray(this.skip(length), this.offset);
  }

  integer(): number {
    return this.file.readInt32LE(this.skip(4));
  }

  text(length = this.integer()): string {
    return this.bytes(length).toString("latin1");
  }

  list<Item>(readItem: () => Item): Item[] {
    const items: Item[] = [];
    for (let left = this.integer(); left > 0; left--) items.push(readItem());
    return items;
  }

  dictionary(): Dictionary {
    return new Map(this.list(() => [this.text(), this.text()]));
  }

  private skip(length: number): number {
    const { offset, end } = this;
    if (length < 0 || offset + length > end) {
      throw new InputError(`${this.what} has ${end - offset} bytes left; expected ${length} more`, {
        offset,
      });
    }
    this.offset += length;
    return offset;
  }
}

export function readVoxFile(bytes: Uint8Array): VoxFile {
  const whole = new Cursor(
    Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length),
    0,
    bytes.length,
    "the file",
  );
  if (!/^VOX .{4}MAIN$/s.test(whole.text(12))) {
    throw new InputError('found no .vox header; expected "VOX ", a version and "MAIN"', { offset: 0 });
  }
  const [contentSize, childrenSize] = [whole.integer(), whole.integer()];
  whole.bytes(contentSize);
  const main = whole.section(childrenSize, "the MAIN chunk");
  if (!whole.isDone)
    throw new InputError("the file goes on; expected one .vox file", { offset: whole.offset });
  const file: VoxFile = { models: [], nodes: new Map(), hiddenLayers: new Set() };
  let size: Point | undefined;
  while (!main.isDone) {
    const { id, content } = nextChunk(main);
    if (id === "SIZE") size = [content.integer(), content.integer(), content.integer()];
    else if (id === "XYZI") file.models.push(readModel(content, size));
    else if (id === "LAYR") readLayer(content, file.hiddenLayers);
    else if (id === "nTRN" || id === "nGRP" || id === "nSHP")
      file.nodes.set(content.integer(), readNode(id, content));
  }
  return file;
}

function nextChunk(main: Cursor): { id: string; content: Cursor } {
  const id = main.text(4);
  const [contentSize, childrenSize] = [main.integer(), main.integer()];
  const content = main.section(contentSize, `the ${quote(id)} chunk`);
  main.bytes(childrenSize);
  return { id, content };
}

function readModel(content: Cursor, size: Point | undefined): VoxModel {
  if (!size)
    throw new InputError("found voxels; expected a SIZE chunk before them", { offset: content.offset });
  return { size, voxels: content.bytes(4 * content.integer()) };
}

function readLayer(content: Cursor, hiddenLayers: Set<number>): void {
  const layer = content.integer();
  if (content.dictionary().get("_hidden") === "1") hiddenLayers.add(layer);
}

function readNode(id: string, content: Cursor): VoxNode {
  const common = { offset: content.offset, hidden: content.dictionary().get("_hidden") === "1" };
  if (id === "nGRP") return { ...common, kind: "group", children: content.list(() => content.integer()) };
  if (id === "nSHP") {
    const keyframes = content.list(() => ({ model: content.integer(), attributes: content.dictionary() }));
    return { ...common, kind: "shape", keyframes };
  }
  const [child, _reserved, layer] = [content.integer(), content.integer(), content.integer()];
  const keyframes = content.list(() => ({ attributes: content.dictionary() }));
  return { ...common, kind: "transform", child, layer, keyframes };
}
