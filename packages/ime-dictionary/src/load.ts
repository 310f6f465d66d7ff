import { compileWasm, readAsset } from "@karakuri/runtime";
import { Dictionary, type DictionarySections } from "./dictionary.ts";
import { unpackSections } from "./sections.ts";
import { Usage, type UsageSections } from "./usage.ts";

let dictionary: Dictionary | undefined;
let usage: Usage | undefined;

/** The built dictionary. It is read once, on the first call. */
export function loadDictionary(): Dictionary {
  dictionary ??= new Dictionary(unpackSections<DictionarySections>(readAsset(import.meta, "dictionary.bin")));
  return dictionary;
}

/** The built usage data. It is read once, on the first call. */
export function loadUsage(): Usage {
  usage ??= new Usage(
    unpackSections<UsageSections>(readAsset(import.meta, "usage.bin")),
    compileWasm(import.meta, "similarity.wasm"),
  );
  return usage;
}
