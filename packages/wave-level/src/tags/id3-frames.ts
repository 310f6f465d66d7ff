// The frames of ID3v2.2, 2.3 and 2.4.
import { bigEndian, ID3_HEADER_BYTES, latin1, readSyncSafe } from "@karakuri/audio";

const TagFlag = { unsynchronised: 0x80, extended: 0x40 } as const;
/** The second byte of a frame's flags, in version 4. */
const FrameFlag = { unsynchronised: 0x02, hasLength: 0x01 } as const;
/** By version: the flags of a frame that is grouped, compressed or encrypted. */
const OPAQUE_FLAGS = [0, 0, 0, 0xe0, 0x4c];

export interface Frame {
  id: string;
  /** The whole frame, as it stood in the tag. */
  bytes: Buffer;
  /** Undefined if it is compressed or encrypted. */
  body: Buffer | undefined;
}

export interface Id3 {
  version: number;
  frames: Frame[];
}

/** Takes out the zero that was put after each 0xff. */
function resynchronised(bytes: Buffer): Buffer {
  return Buffer.from(bytes.filter((byte, i) => byte !== 0 || bytes[i - 1] !== 0xff));
}

/** Undefined for a version that we do not know. */
export function parseId3(tag: Buffer): Id3 | undefined {
  const [version, , flags] = tag.subarray(3);
  if (tag.length < ID3_HEADER_BYTES + 4 || version < 2 || version > 4) return undefined;
  const stored = tag.subarray(ID3_HEADER_BYTES, ID3_HEADER_BYTES + readSyncSafe(tag, 6));
  const body = flags & TagFlag.unsynchronised && version < 4 ? resynchronised(stored) : stored;
  const extendedBytes = version === 4 ? readSyncSafe(body, 0) : 4 + tag.readUInt32BE(ID3_HEADER_BYTES);
  return {
    version,
    frames: parseFrames(body.subarray(flags & TagFlag.extended ? extendedBytes : 0), version),
  };
}

export function parseFrames(bytes: Buffer, version: number): Frame[] {
  const [idBytes, headerBytes] = version === 2 ? [3, 6] : [4, 10];
  const idAt = (at: number): string | undefined =>
    /^[A-Z0-9]{3}[A-Z0-9 ]?$/.exec(bytes.toString("latin1", at, at + idBytes))?.[0];
  const isEdge = (at: number): boolean => at === bytes.length || bytes[at] === 0 || idAt(at) !== undefined;
  const frames: Frame[] = [];
  for (let at = 0, id = idAt(0); id && at + headerBytes <= bytes.length; id = idAt(at)) {
    const start = at + headerBytes;
    const [plain, syncSafe] = [bytes.readUIntBE(at + idBytes, idBytes), readSyncSafe(bytes, at + idBytes)];
    // iTunes wrote plain sizes in version 4 too.
    const end = start + (version === 4 && isEdge(start + syncSafe) ? syncSafe : plain);
    if (end > bytes.length) break;
    frames.push({
      id,
      bytes: bytes.subarray(at, end),
      body: plainBody(bytes.subarray(start, end), bytes[at + 9], version),
    });
    at = end;
  }
  return frames;
}

function plainBody(stored: Buffer, flags: number, version: number): Buffer | undefined {
  if (flags & OPAQUE_FLAGS[version]) return undefined;
  if (version < 4) return stored;
  const body = flags & FrameFlag.unsynchronised ? resynchronised(stored) : stored;
  return body.subarray(flags & FrameFlag.hasLength ? 4 : 0);
}

function syncSafe(size: number): Buffer {
  return Buffer.from([21, 14, 7, 0].map((shift) => (size >> shift) & 127));
}

/** For version 3 or 4. */
export function frameOf(version: number, id: string, ...parts: Buffer[]): Buffer {
  const body = Buffer.concat(parts);
  return Buffer.concat([
    latin1(id),
    version === 4 ? syncSafe(body.length) : bigEndian(body.length, 4),
    Buffer.alloc(2),
    body,
  ]);
}

export function tagOf(version: number, frames: Buffer[]): Buffer {
  const body = Buffer.concat(frames);
  return Buffer.concat([latin1("ID3"), Buffer.from([version, 0, 0]), syncSafe(body.length), body]);
}
