export { asBuffer } from "./bytes/byte-reader.ts";
export { CONTAINERS } from "./decode/open.ts";
export { type RawLayout, SAMPLE_FORMATS } from "./decode/pcm/raw.ts";
export { PLAIN_FORMAT_BYTES, Tag } from "./decode/pcm/wav-format.ts";
export { nameBySignature, SIGNATURE_BYTES } from "./decode/signatures.ts";
export { toDecibels } from "./meter/decibels.ts";
export { type Audio, type MeasureOptions, measureLevel, measureWindows } from "./meter/measure.ts";
export { DEFAULT_TOLERANCE_LU } from "./meter/target.ts";
export { MAX_CHANNELS } from "./pcm.ts";
