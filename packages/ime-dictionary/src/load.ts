import { InputError } from "@karakuri/core";
import { compileWasm, readAsset } from "@karakuri/runtime";
import { Dictionary, type DictionarySections } from "./lexicon/dictionary.ts";
import { unpackSections } from "./sections.ts";
import { Usage, type UsageSections } from "./usage/usage.ts";

/** Raised with any change to the sections, since a web page may be served a file of another version. */
export const LAYOUT_VERSION = 3;

/** What `dictionary.bin` holds. */
export interface FileSections extends DictionarySections, UsageSections {
  layoutVersion: Uint32Array;
}

let sections: FileSections | undefined;
let dictionary: Dictionary | undefined;
let usage: Usage | undefined;

function sectionsOf(file: Uint8Array): FileSections {
  try {
    const found = unpackSections<FileSections>(file);
    if (found.layoutVersion[0] === LAYOUT_VERSION) return found;
  } catch {
    // Another kind of file, or a part of one, gets the same message as another version.
  }
  throw new InputError(
    "not the dictionary; expected the whole dictionary.bin of this version of the package",
  );
}

async function download(url: string | URL): Promise<ArrayBuffer> {
  const response = await fetch(url);
  if (response.ok) return response.arrayBuffer();
  throw new InputError(`status ${response.status}; expected dictionary.bin`, { source: String(url) });
}

/**
 * Takes the package's `dictionary.bin` from a URL, or as bytes. A web page must await this before it converts.
 * Under Node the file is found without it.
 */
export async function loadDictionary(source: string | URL | ArrayBuffer | Uint8Array): Promise<void> {
  const bytes = typeof source === "string" || source instanceof URL ? await download(source) : source;
  // The sections are views of the bytes, so these must fill their buffer: be aligned, and end where it does.
  const isWhole = bytes instanceof Uint8Array && bytes.byteLength === bytes.buffer.byteLength;
  sections = sectionsOf(isWhole ? bytes : new Uint8Array(bytes));
}

function loadedSections(): FileSections {
  sections ??= sectionsOf(readAsset(import.meta, "dictionary.bin"));
  return sections;
}

/** The built dictionary. It is read once, on the first call. */
export function systemDictionary(): Dictionary {
  dictionary ??= new Dictionary(loadedSections());
  return dictionary;
}

export function systemUsage(): Usage {
  usage ??= new Usage(loadedSections(), compileWasm(import.meta, "similarity.wasm"));
  return usage;
}
