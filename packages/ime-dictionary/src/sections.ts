/**
 * A file of named typed arrays that can be used where it lies, with no parsing:
 * a u32 length, a JSON list of `[name, kind, length]`, then each array on a four-byte boundary.
 */

const KINDS = { Int8Array, Uint8Array, Uint16Array, Int32Array, Uint32Array };
type Kind = keyof typeof KINDS;
export type Section = Int8Array | Uint8Array | Uint16Array | Int32Array | Uint32Array;
type Sections<T> = { [Name in keyof T]: Section };

const aligned = (bytes: number): number => Math.ceil(bytes / 4) * 4;
const padded = (bytes: Uint8Array): Buffer => Buffer.concat([bytes], aligned(bytes.length));

function kindOf(array: Section): Kind {
  return (Object.keys(KINDS) as Kind[]).find((kind) => array instanceof KINDS[kind]) as Kind;
}

export function packSections<T extends Sections<T>>(sections: T): Buffer {
  const entries = Object.entries<Section>(sections);
  const index = Buffer.from(
    JSON.stringify(entries.map(([name, array]) => [name, kindOf(array), array.length])),
  );
  const arrays = entries.map(([, array]) => new Uint8Array(array.buffer, array.byteOffset, array.byteLength));
  return Buffer.concat([new Uint8Array(Uint32Array.of(index.length).buffer), index, ...arrays].map(padded));
}

/** The arrays are views of `file`. */
export function unpackSections<T extends Sections<T>>(file: Uint8Array): T {
  const indexEnd = 4 + new DataView(file.buffer, file.byteOffset).getUint32(0, true);
  const index: [string, Kind, number][] = JSON.parse(sectionText(file.subarray(4, indexEnd)));
  const sections: Record<string, Section> = {};
  let offset = aligned(indexEnd);
  for (const [name, kind, length] of index) {
    sections[name] = new KINDS[kind](file.buffer as ArrayBuffer, file.byteOffset + offset, length);
    offset += aligned(sections[name].byteLength);
  }
  return sections as T;
}

export function textSection(text: string): Uint8Array {
  return Buffer.from(text);
}

export function sectionText(section: Uint8Array): string {
  return Buffer.from(section.buffer, section.byteOffset, section.byteLength).toString();
}
