/** Finds the data image that is linked into `mozc_server`, and splits it into its named sections. */

const MAGIC = Buffer.from([0xef, 0x4d, 0x4f, 0x5a, 0x43, 0x0d, 0x0a]);
/** The size of the image in Mozc 2.28.4715. Its footer repeats it, which tells the image from other uses of the mark. */
const IMAGE_BYTES = 16_704_489;
const FOOTER_BYTES = 36;

export type Image = Record<string, Buffer>;

function findImage(program: Buffer): Buffer {
  for (let start = program.indexOf(MAGIC); start >= 0; start = program.indexOf(MAGIC, start + 1)) {
    const image = program.subarray(start, start + IMAGE_BYTES);
    if (image.length === IMAGE_BYTES && image.readBigUInt64BE(IMAGE_BYTES - 8) === BigInt(IMAGE_BYTES))
      return image;
  }
  throw new Error("mozc_server holds no data image of Mozc 2.28.4715; use the package from Debian 12");
}

/** The fields of a protocol buffer that has only integers and byte strings, in order. */
function* protobufFields(message: Buffer): Generator<number | Buffer> {
  let at = 0;
  const varint = (): number => {
    let value = 0;
    for (let scale = 1; ; scale *= 128) {
      value += (message[at] & 0x7f) * scale;
      if (message[at++] < 0x80) return value;
    }
  };
  while (at < message.length) {
    const isInteger = (varint() & 7) === 0;
    const value = varint();
    yield isInteger ? value : message.subarray(at, at + value);
    if (!isInteger) at += value;
  }
}

export function readImage(program: Buffer): Image {
  const image = findImage(program);
  const footer = IMAGE_BYTES - FOOTER_BYTES;
  const index = image.subarray(footer - Number(image.readBigUInt64BE(footer)), footer);
  const sections: Image = {};
  for (const item of protobufFields(index)) {
    const [name, offset, size] = [...protobufFields(item as Buffer)] as [Buffer, number, number];
    sections[name.toString()] = image.subarray(offset, offset + size);
  }
  return sections;
}

export function bitAt(bits: Buffer, index: number): boolean {
  return ((bits[index >> 3] >> (index & 7)) & 1) === 1;
}

/** A u32 count, then an offset and a length for each string. */
export function readStrings(section: Buffer): string[] {
  return Array.from({ length: section.readUInt32LE(0) }, (_, i) => {
    const offset = section.readUInt32LE(4 + 8 * i);
    return section.toString("utf8", offset, offset + section.readUInt32LE(8 + 8 * i));
  });
}

/** A table of little-endian integers, each `bytes` wide. */
export function readRows(section: Buffer, bytes: 2 | 4, columns: number): number[][] {
  return Array.from({ length: section.length / (bytes * columns) }, (_, row) =>
    Array.from({ length: columns }, (_, column) =>
      section.readUIntLE((row * columns + column) * bytes, bytes),
    ),
  );
}
