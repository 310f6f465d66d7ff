// Writes PBF files, for the tests, the sample town and the benchmark's large extract.
import { deflateSync } from "node:zlib";
import { PbfWriter } from "pbf";
import type { Box } from "../geometry.ts";
import type { Member } from "../pbf/block.ts";

export type OsmTags = Record<string, string>;

interface OsmNode {
  id: number;
  lat: number;
  lon: number;
  tags?: OsmTags;
}

export interface OsmWay {
  id: number;
  nodes: number[];
  tags: OsmTags;
}

interface OsmRelation {
  id: number;
  members: Member[];
  tags: OsmTags;
}

export interface OsmData {
  nodes: OsmNode[];
  ways: OsmWay[];
  relations: OsmRelation[];
}

/** The choices that the format leaves to a writer. */
interface Dialect {
  isRaw?: boolean;
  hasPlainNodes?: boolean;
  /** In nanodegrees. */
  granularity?: number;
  offset?: number;
}

type Write = (writer: PbfWriter) => void;

function encode(write: Write): Uint8Array {
  const writer = new PbfWriter();
  write(writer);
  return writer.finish();
}

function writeNested(writer: PbfWriter, field: number, write: Write): void {
  writer.writeMessage(field, () => write(writer), undefined);
}

function deltas(values: number[]): number[] {
  return values.map((value, i) => value - (values[i - 1] ?? 0));
}

/** @param field The field of the blob that holds the content: 1 is raw, and 3 is zlib. */
export function framed(type: string, content: Uint8Array, field = 3): Buffer {
  const blob = encode((writer) => {
    if (field !== 1) writer.writeVarintField(2, content.length);
    writer.writeBytesField(field, field === 1 ? content : deflateSync(content));
  });
  const header = encode((writer) => {
    writer.writeStringField(1, type);
    writer.writeVarintField(3, blob.length);
  });
  const length = Buffer.alloc(4);
  length.writeUInt32BE(header.length);
  return Buffer.concat([length, header, blob]);
}

export function headerBlob(bounds?: Box, features: string[] = []): Buffer {
  const content = encode((writer) => {
    if (bounds) {
      writeNested(writer, 1, () => {
        const sides = [bounds.west, bounds.east, bounds.north, bounds.south];
        for (const [i, side] of sides.entries()) writer.writeSVarintField(i + 1, Math.round(side * 1e9));
      });
    }
    for (const feature of ["OsmSchema-V0.6", "DenseNodes", ...features]) writer.writeStringField(4, feature);
  });
  return framed("OSMHeader", content);
}

export function dataBlob(
  { nodes = [], ways = [], relations = [] }: Partial<OsmData>,
  dialect: Dialect = {},
): Buffer {
  const { granularity = 100, offset = 0 } = dialect;
  const strings = new Map([["", 0]]);
  const indexOf = (text: string): number => {
    if (!strings.has(text)) strings.set(text, strings.size);
    return strings.get(text) as number;
  };
  const units = (degrees: number): number => Math.round((degrees * 1e9 - offset) / granularity);
  const writeTags = (writer: PbfWriter, tags: OsmTags = {}): void => {
    writer.writePackedVarint(2, Object.keys(tags).map(indexOf));
    writer.writePackedVarint(3, Object.values(tags).map(indexOf));
  };
  const group = <Item>(
    field: number,
    items: Item[],
    write: (writer: PbfWriter, item: Item) => void,
  ): Uint8Array =>
    encode((writer) => {
      for (const item of items) writeNested(writer, field, () => write(writer, item));
    });

  const groups = [
    group(1, dialect.hasPlainNodes ? nodes : [], (writer, { id, lat, lon, tags }) => {
      writer.writeSVarintField(1, id);
      writeTags(writer, tags);
      writer.writeSVarintField(8, units(lat));
      writer.writeSVarintField(9, units(lon));
    }),
    group(2, dialect.hasPlainNodes || nodes.length === 0 ? [] : [nodes], (writer) => {
      writer.writePackedSVarint(1, deltas(nodes.map(({ id }) => id)));
      writer.writePackedSVarint(8, deltas(nodes.map(({ lat }) => units(lat))));
      writer.writePackedSVarint(9, deltas(nodes.map(({ lon }) => units(lon))));
      const tags = nodes.flatMap(({ tags = {} }) => [...Object.entries(tags).flat().map(indexOf), 0]);
      if (tags.length > nodes.length) writer.writePackedVarint(10, tags);
    }),
    group(3, ways, (writer, way) => {
      writer.writeVarintField(1, way.id);
      writeTags(writer, way.tags);
      writer.writePackedSVarint(8, deltas(way.nodes));
    }),
    group(4, relations, (writer, { id, members, tags }) => {
      writer.writeVarintField(1, id);
      writeTags(writer, tags);
      writer.writePackedVarint(
        8,
        members.map(({ role }) => indexOf(role)),
      );
      writer.writePackedSVarint(9, deltas(members.map((member) => member.id)));
      writer.writePackedVarint(
        10,
        members.map(({ type }) => ["node", "way", "relation"].indexOf(type)),
      );
    }),
  ];
  const content = encode((writer) => {
    writeNested(writer, 1, () => {
      for (const text of strings.keys()) writer.writeStringField(1, text);
    });
    for (const bytes of groups) if (bytes.length > 0) writer.writeBytesField(2, bytes);
    writer.writeVarintField(17, granularity);
    for (const field of [19, 20]) writer.writeVarintField(field, offset);
  });
  return framed("OSMData", content, dialect.isRaw ? 1 : 3);
}

export function writePbf({ nodes, ways, relations }: OsmData, bounds?: Box, dialect?: Dialect): Buffer {
  const blobs = [{ nodes }, { ways }, { relations }].map((part) => dataBlob(part, dialect));
  return Buffer.concat([headerBlob(bounds), ...blobs]);
}
