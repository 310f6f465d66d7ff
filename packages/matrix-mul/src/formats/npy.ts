// NumPy's array file: https://numpy.org/doc/stable/reference/generated/numpy.lib.format.html
import { sweeping } from "@karakuri/cli";
import { type Input, InputError, quote } from "@karakuri/core";
import { checkSize, createMatrix } from "../matrix.ts";
import type { Operand } from "../operands.ts";

export const NPY_MAGIC = "\x93NUMPY";

const LENGTH_OFFSET = 8;
const MAX_HEADER_BYTES = 65_536;
const ALIGNMENT = 64;
const WRITE_CELLS = 1 << 15;

type CellReader = (view: DataView, offset: number, littleEndian: boolean) => number;

function halfFloat(bits: number): number {
  const exponent = (bits >> 10) & 31;
  const fraction = bits & 1023;
  const sign = bits >> 15 ? -1 : 1;
  if (exponent === 31) return fraction ? Number.NaN : sign * Infinity;
  return sign * (exponent ? (1024 + fraction) * 2 ** (exponent - 25) : fraction * 2 ** -24);
}

const CELL_READERS: Record<string, CellReader> = {
  f8: (view, offset, little) => view.getFloat64(offset, little),
  f4: (view, offset, little) => view.getFloat32(offset, little),
  f2: (view, offset, little) => halfFloat(view.getUint16(offset, little)),
  i8: (view, offset, little) => Number(view.getBigInt64(offset, little)),
  i4: (view, offset, little) => view.getInt32(offset, little),
  i2: (view, offset, little) => view.getInt16(offset, little),
  i1: (view, offset) => view.getInt8(offset),
  u8: (view, offset, little) => Number(view.getBigUint64(offset, little)),
  u4: (view, offset, little) => view.getUint32(offset, little),
  u2: (view, offset, little) => view.getUint16(offset, little),
  u1: (view, offset) => view.getUint8(offset),
  b1: (view, offset) => (view.getUint8(offset) ? 1 : 0),
};

interface Header {
  dataOffset: number;
  /** Kind and size, such as `f8`. */
  type: string;
  littleEndian: boolean;
  byColumn: boolean;
  shape: number[];
}

async function peekHeaderText(input: Input): Promise<{ text: string; dataOffset: number }> {
  const start = Buffer.from(await input.peek(LENGTH_OFFSET + 4));
  if (start.length < LENGTH_OFFSET + 4 || start.toString("latin1", 0, NPY_MAGIC.length) !== NPY_MAGIC) {
    throw new InputError("does not begin as a .npy file does", { offset: 0 });
  }
  const version = start[NPY_MAGIC.length];
  if (version < 1 || version > 3)
    throw new InputError(`the .npy version is ${version}; expected 1 to 3`, { offset: NPY_MAGIC.length });
  const lengthBytes = version === 1 ? 2 : 4;
  const dataOffset = LENGTH_OFFSET + lengthBytes + start.readUIntLE(LENGTH_OFFSET, lengthBytes);
  const bytes = Buffer.from(await input.peek(Math.min(dataOffset, MAX_HEADER_BYTES)));
  if (bytes.length < dataOffset)
    throw new InputError("the header is cut off, or too long", { offset: bytes.length });
  return { text: bytes.toString("latin1", LENGTH_OFFSET + lengthBytes), dataOffset };
}

async function peekHeader(input: Input): Promise<Header> {
  const { text, dataOffset } = await peekHeaderText(input);
  const place = { offset: LENGTH_OFFSET };
  const descr = /['"]descr['"]\s*:\s*(?:['"]([<>|=]?)([^'"]*)['"]|\[)/.exec(text);
  const order = /['"]fortran_order['"]\s*:\s*(True|False)/.exec(text);
  const sides = /['"]shape['"]\s*:\s*\(([\d\s,L]*)\)/.exec(text);
  if (!descr || !order || !sides)
    throw new InputError("the header lacks descr, fortran_order or shape", place);
  const [, byteOrder, type = "record"] = descr;
  if (!Object.hasOwn(CELL_READERS, type)) {
    throw new InputError(`the cells' type is ${quote(type)}; expected floats, integers or booleans`, place);
  }
  const shape = sides[1].match(/\d+/g)?.map(Number) ?? [];
  if (shape.length < 1 || shape.length > 2)
    throw new InputError(`the array has ${shape.length} dimensions; expected 1 or 2`, place);
  return { dataOffset, type, littleEndian: byteOrder !== ">", byColumn: order[1] === "True", shape };
}

/** The data in pieces of whole cells. Throws unless there are exactly `count` of them. */
async function* dataPieces(
  input: Input,
  dataOffset: number,
  cellBytes: number,
  count: number,
): AsyncGenerator<Uint8Array> {
  const end = dataOffset + count * cellBytes;
  let offset = 0;
  let partial: Uint8Array = new Uint8Array(0);
  for await (const chunk of sweeping(input.chunks())) {
    const data = chunk.subarray(Math.max(0, dataOffset - offset));
    offset += chunk.length;
    if (offset > end)
      throw new InputError("more follows the array; expected one array in a file", { offset: end });
    const bytes = partial.length > 0 ? Buffer.concat([partial, data]) : data;
    const whole = bytes.length - (bytes.length % cellBytes);
    partial = bytes.subarray(whole);
    yield bytes.subarray(0, whole);
  }
  if (offset < end) throw new InputError(`the file ends early; expected ${end} bytes`, { offset });
}

export async function readNpy(input: Input): Promise<Operand> {
  const { dataOffset, type, littleEndian, byColumn, shape } = await peekHeader(input);
  const [rows, columns] = shape.length === 1 ? [1, shape[0]] : shape;
  checkSize(rows, columns, "the array");
  const matrix = createMatrix(rows, columns);
  const { values } = matrix;
  const cellBytes = Number(type[1]);
  const readCell = CELL_READERS[type];
  const isOurLayout = type === "f8" && littleEndian && !byColumn;
  let index = 0;
  for await (const piece of dataPieces(input, dataOffset, cellBytes, values.length)) {
    if (isOurLayout) {
      new Uint8Array(values.buffer).set(piece, index * cellBytes);
      index += piece.length / cellBytes;
      continue;
    }
    const view = new DataView(piece.buffer, piece.byteOffset, piece.length);
    for (let offset = 0; offset < piece.length; offset += cellBytes, index++) {
      values[byColumn ? (index % rows) * columns + Math.floor(index / rows) : index] = readCell(
        view,
        offset,
        littleEndian,
      );
    }
  }
  return { ...matrix, format: "npy", npyShape: shape };
}

export function* writeNpy({
  rows,
  columns,
  values,
  npyShape = [rows, columns],
}: Operand): Generator<Uint8Array> {
  const shape = npyShape.length === 1 ? `${npyShape[0]},` : npyShape.join(", ");
  const start = `${NPY_MAGIC}\x01\x00..{'descr': '<f8', 'fortran_order': False, 'shape': (${shape}), }`;
  const header = Buffer.from(
    `${start.padEnd(Math.ceil((start.length + 1) / ALIGNMENT) * ALIGNMENT - 1)}\n`,
    "latin1",
  );
  header.writeUInt16LE(header.length - LENGTH_OFFSET - 2, LENGTH_OFFSET);
  yield header;
  for (let start = 0; start < values.length; start += WRITE_CELLS) {
    const piece = values.subarray(start, start + WRITE_CELLS);
    yield new Uint8Array(piece.buffer, piece.byteOffset, piece.byteLength);
  }
}
