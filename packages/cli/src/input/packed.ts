import { InputError } from "@karakuri/core";

/** Matched against the first bytes as Latin-1. */
const PACKED_FILES = [
  { start: "\x1f\x8b\x08", advice: "is compressed with gzip; read it as <(gunzip -c FILE)" },
  {
    start: "PK\x03\x04",
    advice: "is a zip archive, such as .xlsx, .npz or .3mf; unpack it, or export it in a plain format",
  },
  { start: "\xd0\xcf\x11\xe0", advice: "is an Office file, such as .xls; save it as CSV or text" },
];

const PACKED_START_BYTES = 4;

/** Names a file that has to be unpacked first, where a reader would only find a bad byte. */
export function refusePacked(head: Uint8Array): void {
  const text = String.fromCharCode(...head.subarray(0, PACKED_START_BYTES));
  const packed = PACKED_FILES.find(({ start }) => text.startsWith(start));
  if (packed) throw new InputError(packed.advice);
}
