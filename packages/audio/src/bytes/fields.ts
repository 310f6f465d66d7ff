// The fields of binary headers, for `Buffer.concat`.

export function latin1(text: string): Buffer {
  return Buffer.from(text, "latin1");
}

export function bigEndian(value: number, bytes: number): Buffer {
  const field = Buffer.alloc(8);
  field.writeBigUInt64BE(BigInt(value));
  return field.subarray(8 - bytes);
}

export function littleEndian(value: number, bytes: number): Buffer {
  return bigEndian(value, bytes).reverse();
}

/** A chunk of RIFF or AIFF, with its pad byte. */
export function iffChunk(id: string, body: Buffer, order: typeof bigEndian): Buffer {
  return Buffer.concat([latin1(id), order(body.length, 4), body, Buffer.alloc(body.length % 2)]);
}
