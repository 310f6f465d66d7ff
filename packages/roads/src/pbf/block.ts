// A PrimitiveBlock of osmformat.proto. Field numbers are the format's own.
import { GrowingList } from "@karakuri/runtime";
import { PbfReader } from "pbf";
import { damaged } from "./file.ts";

/** The field of a group that holds each kind of element. */
const PLAIN_NODE = 1;
const DENSE_NODES = 2;
const WAY = 3;
const RELATION = 4;

const MEMBER_TYPES = ["node", "way", "relation"] as const;
const NANODEGREES_PER_UNIT = 100;

export type Tags = Record<string, string | undefined>;

export interface Member {
  type: (typeof MEMBER_TYPES)[number];
  id: number;
  role: string;
}

type List = GrowingList<Float64Array>;

/** Decodes the elements of one block. While a visitor runs, the other methods describe the element in hand. */
export class Block {
  private readonly reader: PbfReader;
  private readonly stringOffsets: number[] = [];
  private readonly strings: (string | undefined)[];
  private readonly groups: { kind: number; start: number; end: number }[] = [];
  private granularity = 100;
  private latOffset = 0;
  private lonOffset = 0;
  /** Ids pass 2^32, so everything is read as doubles. */
  private readonly keys: List = new GrowingList(Float64Array);
  private readonly values: List = new GrowingList(Float64Array);
  private readonly refs: List = new GrowingList(Float64Array);

  constructor(bytes: Uint8Array) {
    const reader = new PbfReader(bytes);
    this.reader = reader;
    for (let field = reader.nextField(); field; field = reader.nextField()) {
      if (field === 1) this.findStrings();
      else if (field === 2) this.findGroup();
      else if (field === 17) this.granularity = reader.readVarint();
      else if (field === 19) this.latOffset = reader.readVarint(true);
      else if (field === 20) this.lonOffset = reader.readVarint(true);
    }
    this.strings = new Array(this.stringOffsets.length);
  }

  get hasWaysOrRelations(): boolean {
    return this.groups.some(({ kind }) => kind === WAY || kind === RELATION);
  }

  /** Coordinates are in units of 1e-7 degrees. */
  forEachNode(visit: (id: number, lat: number, lon: number) => void): void {
    this.forEach(DENSE_NODES, (end) => this.readDenseNodes(end, visit));
    const { reader } = this;
    this.forEach(PLAIN_NODE, (end) => {
      let [id, lat, lon] = [0, 0, 0];
      for (let field = reader.nextField(end); field; field = reader.nextField(end)) {
        if (field === 1) id = reader.readSVarint();
        else if (field === 8) lat = reader.readSVarint();
        else if (field === 9) lon = reader.readSVarint();
        else this.readTagField(field);
      }
      visit(id, this.units(this.latOffset, lat), this.units(this.lonOffset, lon));
    });
  }

  forEachWay(visit: (id: number, nodes: List) => void): void {
    const { reader, refs } = this;
    this.forEach(WAY, (end) => {
      let id = 0;
      for (let field = reader.nextField(end); field; field = reader.nextField(end)) {
        if (field === 1) id = reader.readVarint(true);
        else if (field === 8) this.readDeltas(refs);
        else this.readTagField(field);
      }
      visit(id, refs);
    });
  }

  forEachRelation(visit: (members: () => Member[]) => void): void {
    const { reader, refs } = this;
    this.forEach(RELATION, (end) => {
      const roles: number[] = [];
      const types: number[] = [];
      for (let field = reader.nextField(end); field; field = reader.nextField(end)) {
        if (field === 8) reader.readPackedVarint(roles);
        else if (field === 9) this.readDeltas(refs);
        else if (field === 10) reader.readPackedVarint(types);
        else this.readTagField(field);
      }
      const member = (id: number, i: number): Member => ({
        type: MEMBER_TYPES[types[i]],
        id,
        role: this.string(roles[i]),
      });
      visit(() => Array.from(refs.view(), member));
    });
  }

  get hasTags(): boolean {
    return this.keys.length > 0;
  }

  tag(key: string): string | undefined {
    const { keys, values } = this;
    for (let i = 0; i < keys.length; i++) {
      if (this.string(keys.items[i]) === key) return this.string(values.items[i]);
    }
    return undefined;
  }

  tags(wanted?: ReadonlySet<string>): Tags {
    const { keys, values } = this;
    const tags: Tags = {};
    for (let i = 0; i < keys.length; i++) {
      const key = this.string(keys.items[i]);
      if (!wanted || wanted.has(key)) tags[key] = this.string(values.items[i]);
    }
    return tags;
  }

  /** Makes a function of the tags with these keys. It runs once for each set of values in the block. */
  interpreter<Meaning>(wanted: ReadonlySet<string>, interpret: (tags: Tags) => Meaning): () => Meaning {
    const { keys, values } = this;
    const known = new Map<string, Meaning>();
    return () => {
      let signature = "";
      for (let i = 0; i < keys.length; i++) {
        if (wanted.has(this.string(keys.items[i]))) signature += `${keys.items[i]}=${values.items[i]} `;
      }
      if (!known.has(signature)) known.set(signature, interpret(this.tags(wanted)));
      return known.get(signature) as Meaning;
    };
  }

  /** Reads the length of a nested message, and gives the offset of its end. */
  private readEnd(): number {
    const end = this.reader.readVarint() + this.reader.pos;
    if (end > this.reader.length) throw damaged();
    return end;
  }

  private findStrings(): void {
    const { reader } = this;
    const end = this.readEnd();
    while (reader.nextField(end)) this.stringOffsets.push(reader.pos);
  }

  /** A group holds one kind of element, so its first field tells which. */
  private findGroup(): void {
    const { reader } = this;
    const end = this.readEnd();
    if (reader.pos < end) this.groups.push({ kind: reader.buf[reader.pos] >> 3, start: reader.pos, end });
    reader.pos = end;
  }

  private string(index: number): string {
    const known = this.strings[index];
    if (known !== undefined) return known;
    if (!(index < this.stringOffsets.length)) throw damaged();
    const { reader } = this;
    const { pos } = reader;
    reader.pos = this.stringOffsets[index];
    const string = reader.readString();
    reader.pos = pos;
    this.strings[index] = string;
    return string;
  }

  private units(offset: number, value: number): number {
    return Math.round((offset + this.granularity * value) / NANODEGREES_PER_UNIT);
  }

  private forEach(kind: number, read: (end: number) => void): void {
    const { reader, keys, values, refs } = this;
    for (const group of this.groups) {
      if (group.kind !== kind) continue;
      for (reader.pos = group.start; reader.nextField(group.end); ) {
        keys.length = values.length = refs.length = 0;
        const end = this.readEnd();
        read(end);
        if (keys.length !== values.length) throw damaged();
        reader.pos = end;
      }
    }
  }

  private readTagField(field: number): void {
    if (field !== 2 && field !== 3) return;
    const { reader } = this;
    const list = field === 2 ? this.keys : this.values;
    for (const end = reader.readPackedEnd(); reader.pos < end; ) list.push(reader.readVarint());
  }

  private readDeltas(list: List): void {
    const { reader } = this;
    let sum = list.length > 0 ? list.items[list.length - 1] : 0;
    for (const end = reader.readPackedEnd(); reader.pos < end; ) {
      sum += reader.readSVarint();
      list.push(sum);
    }
  }

  private readDenseNodes(end: number, visit: (id: number, lat: number, lon: number) => void): void {
    const { reader, keys, values } = this;
    const columns = new Map<number, Uint8Array>();
    for (let field = reader.nextField(end); field; field = reader.nextField(end)) {
      columns.set(field, reader.readBytes());
    }
    const [ids, lats, lons, tags] = [1, 8, 9, 10].map(
      (field) => new PbfReader(columns.get(field) ?? new Uint8Array()),
    );
    for (let id = 0, lat = 0, lon = 0; ids.pos < ids.length; ) {
      id += ids.readSVarint();
      lat += lats.readSVarint();
      lon += lons.readSVarint();
      keys.length = values.length = 0;
      // Each node's tags end with 0. A block with no tags at all has no column of them.
      while (tags.pos < tags.length) {
        const key = tags.readVarint();
        if (key === 0) break;
        keys.push(key);
        values.push(tags.readVarint());
      }
      visit(id, this.units(this.latOffset, lat), this.units(this.lonOffset, lon));
    }
  }
}
