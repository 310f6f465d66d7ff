export { Album } from "./album.ts";
export { asBuffer, holds, inBlocks } from "./bytes/byte-reader.ts";
export { bigEndian, iffChunk, latin1, littleEndian } from "./bytes/fields.ts";
export { fileChunks } from "./bytes/file.ts";
export { fileChecks, judgeLevel, levelChecks, presetWarnings } from "./checks/judge.ts";
export {
  DEFAULT_TOLERANCE_LU,
  PRESET_NAMES,
  type Rules,
  rulesFor,
  type Target,
  truePeakLimit,
} from "./checks/presets.ts";
export { DecodeLog, type TagBlock } from "./decode/log.ts";
export { CONTAINERS, openAudio } from "./decode/open.ts";
export { ID3_HEADER_BYTES, readSyncSafe } from "./decode/outer-tags.ts";
/** @public wave-rms passes RawLayout on to its users. */
export { type RawLayout, SAMPLE_FORMATS } from "./decode/pcm/raw.ts";
export { nameBySignature, SIGNATURE_BYTES } from "./decode/signatures.ts";
export { aiffWrapping } from "./encode/aiff.ts";
export { FLAC_BLOCK_FRAMES, FlacEncoder, MAX_FLAC_BLOCK_BYTES } from "./encode/flac/encoder.ts";
export { type Wrapping, wavWrapping } from "./encode/wav.ts";
export { decodeWithFfmpeg } from "./ffmpeg/decode.ts";
export { isVideo, type Probe, type ProbedStream } from "./ffmpeg/probe.ts";
export { Ffmpeg, ffmpegInput, ffmpegPath } from "./ffmpeg/run.ts";
/** @public wave-rms passes some of these on to its users. */
export {
  type Audio,
  type MeasureOptions,
  measureLevel,
  measureRecording,
  measureSpans,
  measureWindows,
  type Recording,
} from "./measure.ts";
export { fromDecibels, toDecibels } from "./meter/decibels.ts";
export { Meter, type Span } from "./meter/meter.ts";
export { SLACK_BYTES, Unpacker, type UnpackKernel } from "./meter/unpacker.ts";
export {
  FLOAT_SAMPLE,
  frameBytes,
  type Layout,
  MAX_CHANNELS,
  type SampleFormat,
  Speakers,
  speakersOf,
  USUAL_SPEAKERS,
} from "./pcm.ts";
export { Scratch } from "./scratch.ts";
