/**
 * A file of named typed arrays that can be used where it lies, with no parsing:
 * a u32 length, a JSON list of `[name, kind, length]`, then each array on a four-byte boundary.
 */

const KINDS = { Int8Array, Uint8Array, Uint16Array, Int32Array, Uint32Array };
type Kind = keyof typeof KINDS;
type Section = Int8Array | Uint8Array | Uint16Array | Int32Array | Uint32Array;
type Sections<T> = { [Name in keyof T]: Section };

const aligned = (bytes: number): number => Math.ceil(bytes / 4) * 4;

function kindOf(array: Section): Kind {
  return (Object.keys(KINDS) as Kind[]).find((kind) => array instanceof KINDS[kind]) as Kind;
}

export function packSections<T extends Sections<T>>(sections: T): Uint8Array {
  const entries = Object.entries<Section>(sections);
  const index = textSection(
    JSON.stringify(entries.map(([name, array]) => [name, kindOf(array), array.length])),
  );
  const arrays = [Uint32Array.of(index.length), index, ...entries.map(([, array]) => array)];
  const file = new Uint8Array(arrays.reduce((bytes, array) => bytes + aligned(array.byteLength), 0));
  let offset = 0;
  for (const array of arrays) {
    file.set(new Uint8Array(array.buffer, array.byteOffset, array.byteLength), offset);
    offset += aligned(array.byteLength);
  }
  return file;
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
  return new TextEncoder().encode(text);
}

export function sectionText(section: Uint8Array): string {
  return new TextDecoder().decode(section);
}
