import { InputError } from "@karakuri/core";
import { ByteReader } from "../bytes/byte-reader.ts";
import { DecodeLog } from "../decode/log.ts";
import { readWav } from "../decode/pcm/wav.ts";
import { type Encoding, frameBytes, type PcmStream } from "../pcm.ts";
import { isVideo, type Probe } from "./probe.ts";
import { Ffmpeg, ffmpegInput } from "./run.ts";

const LOSSLESS_CODECS = /^(pcm_[su]\d|alac|flac|wavpack|ape|tta|truehd|mlp|wmalossless)/;
/** Containers that state a track's length. ffmpeg guesses that of some others from the bitrate. */
const TIMED_FORMATS = ["mp4", "caf", "wav", "aiff", "flac", "wv"];
/** More than any codec's delay and padding. */
const LENGTH_SLACK_SECONDS = 0.25;

export interface FfmpegStream extends PcmStream {
  probe: Probe;
  close(): Promise<void>;
}

/** Decodes to floats, which keep the peaks above full scale that a lossy codec makes. */
export async function decodeWithFfmpeg(probe: Probe, log: DecodeLog): Promise<FfmpegStream> {
  // A gap in the sound of a video becomes silence, so that what follows keeps its place against the picture.
  const filter = probe.streams.some(isVideo) ? ["-af", "aresample=async=1"] : [];
  const input = [...ffmpegInput(probe.path, probe.demuxer), "-map", `0:${probe.audio.index}`, ...filter];
  const output = ["-map_metadata", "-1", "-c:a", "pcm_f32le", "-f", "wav", "pipe:1"];
  const ffmpeg = await Ffmpeg.start("ffmpeg", [...input, ...output], "decoding");
  const reader = new ByteReader(ffmpeg.child.stdout);
  if ((await reader.peek(1)).length === 0) await ffmpeg.finish();
  const { layout } = await readWav(reader, new DecodeLog());

  async function* chunks(): AsyncGenerator<Uint8Array> {
    const start = reader.offset;
    yield* reader.pieces();
    // ffmpeg tries each stream's decoder as it opens a file, and a broken cover is no fault of the sound.
    const others = probe.streams.filter(({ codec_type }) => codec_type !== "audio");
    const complaint = await ffmpeg.finish(["NULL", ...others.map(({ codec_name = "" }) => codec_name)]);
    const seconds = (reader.offset - start) / frameBytes(layout) / layout.sampleRate;
    const stated = TIMED_FORMATS.includes(probe.demuxer) ? Number(probe.audio.duration) : 0;
    if (seconds === 0 && (stated > 0 || complaint)) {
      const cause = complaint ?? "it may take a newer ffmpeg, or the file is cut short";
      throw new InputError(`ffmpeg decoded none of its ${probe.audio.codec_name} audio (${cause})`);
    }
    if (seconds < stated - LENGTH_SLACK_SECONDS) {
      log.truncated(
        `the audio ends after ${seconds.toFixed(1)} of its ${stated.toFixed(1)} s; using what is there`,
      );
    } else if (complaint)
      log.truncated(`ffmpeg could not decode all of it (${complaint}); using what is there`);
  }

  return { layout, encoding: encodingOf(probe), chunks: chunks(), probe, close: () => ffmpeg.stop() };
}

function encodingOf({ demuxer, audio, streams, format }: Probe): Encoding {
  const codec = audio.codec_name ?? "unknown";
  if (codec.startsWith("pcm_f")) return { format: demuxer, codec: "pcm" };
  if (LOSSLESS_CODECS.test(codec)) {
    const bits = Number(audio.bits_per_raw_sample) || audio.bits_per_sample || 16;
    return { format: demuxer, codec: codec.startsWith("pcm") ? "pcm" : codec, bits };
  }
  // Matroska states a bitrate only for the whole file.
  const bitsPerSecond = Number(audio.bit_rate ?? (streams.length === 1 ? format.bit_rate : undefined));
  return { format: demuxer, codec, bitrate: Math.round(bitsPerSecond / 1000) || undefined };
}
