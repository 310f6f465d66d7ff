// The framing of a PBF file: https://wiki.openstreetmap.org/wiki/PBF_Format
import { closeSync, fstatSync, openSync, readSync, statSync } from "node:fs";
import { inflateSync } from "node:zlib";
import { InputError, quote } from "@karakuri/core";
import { PbfReader } from "pbf";
import type { Box } from "../geometry.ts";

const MAX_HEADER_BYTES = 64 << 10;
const MAX_BLOB_BYTES = 32 << 20;
const KNOWN_FEATURES = ["OsmSchema-V0.6", "DenseNodes"];
const UNREAD_PACKINGS: Record<number, string> = { 4: "LZMA", 5: "bzip2", 6: "LZ4", 7: "Zstandard" };
const CONVERT = "convert it with: osmium cat FILE -o map.osm.pbf";

/** What people save in place of an extract, told by its first bytes. */
const OTHER_FORMATS: [start: RegExp, message: string][] = [
  [/^$/, "is empty; expected an OpenStreetMap extract (.osm.pbf)"],
  [/^\W*(<\?xml[^>]*>\s*)?<osm\b/, `is OpenStreetMap XML; expected PBF (${CONVERT})`],
  [/^\W*<[!?a-z]/i, "is a web page, not a map: the download probably failed; fetch the .osm.pbf again"],
  [/^(BZh|.\x8b)/, `is a compressed archive; expected an .osm.pbf file (if it holds .osm, ${CONVERT})`],
  [/^PK/, "is a zip archive; expected the .osm.pbf file itself, not shapefiles"],
  [/^version https:\/\/git-lfs/, "is a Git LFS pointer, not the map; fetch it with: git lfs pull"],
];

/** Where a blob lies in its file. */
export interface Blob {
  offset: number;
  size: number;
}

export interface PbfFile {
  path: string;
  size: number;
  /** What the extract says that it covers. Its data may run far beyond. */
  bounds: Box | undefined;
  /** The blobs of data. Each decodes without the others. */
  blobs: Blob[];
}

export function damaged(offset?: number): InputError {
  return new InputError("is damaged; download the extract again", { offset });
}

/** Runs a decoder. `pbf` and `zlib` throw plain errors at bad bytes; any other kind is a bug of ours. */
export function decoding<Result>(offset: number, decode: () => Result): Result {
  try {
    return decode();
  } catch (error) {
    throw (error as Error).name === "Error" ? damaged(offset) : error;
  }
}

export function withFile<Result>(path: string, use: (file: number) => Result): Result {
  const file = openSync(path, "r");
  try {
    return use(file);
  } finally {
    closeSync(file);
  }
}

function readBytes(file: number, offset: number, size: number): Buffer {
  const bytes = Buffer.allocUnsafe(size);
  return bytes.subarray(0, readSync(file, bytes, 0, size, offset));
}

function inflate(packed: Uint8Array, size: number, offset: number): Uint8Array {
  try {
    const chunkSize = Math.min(MAX_BLOB_BYTES, Math.max(size + 1, 1 << 14));
    return inflateSync(packed, { chunkSize, maxOutputLength: MAX_BLOB_BYTES });
  } catch {
    throw damaged(offset);
  }
}

/** The unpacked content of a blob. */
export function readBlob(file: number, { offset, size }: Blob): Uint8Array {
  const reader = new PbfReader(readBytes(file, offset, size));
  return decoding(offset, () => {
    let rawSize = 0;
    for (let field = reader.nextField(); field; field = reader.nextField()) {
      if (field === 1) return reader.readBytes();
      if (field === 3) return inflate(reader.readBytes(), rawSize, offset);
      if (field === 2) rawSize = reader.readVarint();
      if (field in UNREAD_PACKINGS) {
        throw new InputError(`is packed with ${UNREAD_PACKINGS[field]}; expected zlib (${CONVERT})`);
      }
    }
    throw damaged(offset);
  });
}

function readBounds(reader: PbfReader): Box {
  const sides = [0, 0, 0, 0, 0];
  for (let field = reader.nextField(); field; field = reader.nextField()) {
    if (field < sides.length) sides[field] = reader.readSVarint() / 1e9;
  }
  const [, west, east, north, south] = sides;
  return { south, west, north, east };
}

function checkFeature(feature: string, isRequired: boolean): void {
  if (feature === "HistoricalInformation") {
    throw new InputError("holds the map's history; expected an extract of one date (.osm.pbf, not .osh.pbf)");
  }
  // Such a file has dropped most of its nodes, so every street would seem to be missing.
  if (feature === "LocationsOnWays") {
    throw new InputError("keeps its positions on ways; expected the extract that it was made from");
  }
  if (isRequired && !KNOWN_FEATURES.includes(feature)) {
    throw new InputError(`needs the PBF feature ${quote(feature)}, which is not supported (${CONVERT})`);
  }
}

function readHeaderBlock(bytes: Uint8Array): Box | undefined {
  const reader = new PbfReader(bytes);
  let bounds: Box | undefined;
  for (let field = reader.nextField(); field; field = reader.nextField()) {
    if (field === 1) bounds = readBounds(new PbfReader(reader.readBytes()));
    else if (field === 4 || field === 5) checkFeature(reader.readString(), field === 4);
  }
  return bounds && bounds.south < bounds.north && bounds.west < bounds.east ? bounds : undefined;
}

function readBlobHeader(file: number, offset: number, fileSize: number): Blob & { type: string } {
  const within = (end: number): number => {
    if (end <= fileSize) return end;
    const size = fileSize.toLocaleString("en");
    throw new InputError(`is cut short after ${size} bytes: the download did not finish; fetch it again`);
  };
  const start = within(offset + 4);
  const headerSize = readBytes(file, offset, 4).readUInt32BE();
  if (headerSize > MAX_HEADER_BYTES) throw damaged(offset);
  const blob = { type: "", offset: within(start + headerSize), size: 0 };
  const reader = new PbfReader(readBytes(file, start, headerSize));
  decoding(offset, () => {
    for (let field = reader.nextField(); field; field = reader.nextField()) {
      if (field === 1) blob.type = reader.readString();
      else if (field === 3) blob.size = reader.readVarint();
    }
  });
  // The format has readers skip other types, but none is in use, and a flipped bit would drop a block unseen.
  if (blob.size > MAX_BLOB_BYTES || !/^OSM(Header|Data)$/.test(blob.type)) throw damaged(offset);
  within(blob.offset + blob.size);
  return blob;
}

function checkFormat(file: number): void {
  const start = readBytes(file, 0, 256).toString("latin1");
  if (start.startsWith("\0\0") && start.includes("OSMHeader")) return;
  const other = OTHER_FORMATS.find(([pattern]) => pattern.test(start));
  throw new InputError(other?.[1] ?? "is not an OpenStreetMap extract; expected an .osm.pbf file");
}

/** Checks a file's header and framing, and lists its blobs. It reads none of the data. */
export function openPbf(path: string): PbfFile {
  if (!statSync(path).isFile())
    throw new InputError("is not a file; expected an .osm.pbf file, not a folder or pipe");
  return withFile(path, (file) => {
    checkFormat(file);
    const { size } = fstatSync(file);
    const headers: (Box | undefined)[] = [];
    const blobs: Blob[] = [];
    for (let offset = 0; offset < size; ) {
      const { type, ...blob } = readBlobHeader(file, offset, size);
      if (type === "OSMData") blobs.push(blob);
      else headers.push(decoding(offset, () => readHeaderBlock(readBlob(file, blob))));
      offset = blob.offset + blob.size;
    }
    // Extracts that were joined end to end have a header each.
    return { path, size, bounds: headers.length === 1 ? headers[0] : undefined, blobs };
  });
}
