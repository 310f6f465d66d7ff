import { InputError } from "@karakuri/core";
import { type UnzipFileFilter, type Unzipped, unzipSync } from "fflate/browser";

/** Below the longest string that a JavaScript engine can hold. */
const MAX_UNPACKED_BYTES = 400_000_000;

export interface Zip {
  names: string[];
  /** A file's text, in UTF-8, or undefined if there is no such file. A leading `/` and the name's case do not count. */
  text(name: string): string | undefined;
}

function unzip(bytes: Uint8Array, filter: UnzipFileFilter): Unzipped {
  try {
    return unzipSync(bytes, { filter });
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError("is a zip archive that is damaged, cut short or locked with a password");
  }
}

const keyOf = (name: string): string => name.replaceAll("\\", "/").replace(/^\//, "").toLowerCase();

/** Lists a zip archive, and unpacks only the files that are asked for. */
export function openZip(bytes: Uint8Array): Zip {
  const names: string[] = [];
  unzip(bytes, ({ name }) => {
    names.push(name);
    return false;
  });
  let unpackedBytes = 0;
  function text(wanted: string): string | undefined {
    // fflate fills a buffer of the stated size and no more, so a false size cannot pass the limit.
    const files = unzip(bytes, ({ name, size, originalSize }) => {
      if (keyOf(name) !== keyOf(wanted)) return false;
      unpackedBytes += Math.max(size, originalSize);
      if (unpackedBytes <= MAX_UNPACKED_BYTES) return true;
      throw new InputError(`unpacks to more than the limit of ${MAX_UNPACKED_BYTES / 1e6} MB`);
    });
    const [file] = Object.values(files);
    return file && new TextDecoder().decode(file);
  }
  return { names, text };
}
