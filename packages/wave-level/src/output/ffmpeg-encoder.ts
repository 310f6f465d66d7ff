import type { Writable } from "node:stream";
import {
  Ffmpeg,
  ffmpegInput,
  ffmpegPath,
  holds,
  isVideo,
  type Layout,
  type ProbedStream,
  type Scratch,
  Speakers,
  speakersOf,
  wavWrapping,
} from "@karakuri/audio";
import { ffmetadataFor } from "../tags/carry.ts";
import type { Job } from "./delivery.ts";
import { FORMATS, type OutputFormat } from "./formats.ts";

const ENCODERS: Record<string, string | undefined> = {
  mp3: "libmp3lame",
  opus: "libopus",
  vorbis: "libvorbis",
};
/** In kb/s for each channel. These encoders refuse more, where others take the most that they can. */
const MAX_OPUS_BITRATE = 256;
const MAX_VORBIS_BITS_PER_SAMPLE = 4;
const MAX_VORBIS_RATE = 48000;
/** LAME turns the samples down at these bitrates and below. To undo that in advance saves encoding a second time. */
const LAME_SCALES = [
  { bitrate: 176, scale: 0.95 },
  { bitrate: 208, scale: 0.97 },
  { bitrate: 240, scale: 0.98 },
];
/** Without these, each run writes other serial numbers. */
const REPEATABLE = ["-fflags", "+bitexact"];

const MUXER_OPTIONS: Record<string, string[] | undefined> = {
  // We write the ID3 tag ourselves.
  mp3: ["-id3v2_version", "0"],
  // With the index first, a file plays while it downloads.
  mp4: ["-movflags", "+faststart"],
};

/** The inputs of a command, and the streams of its output in order. */
class Command {
  readonly inputs: string[] = [];
  readonly options: string[] = [];
  private inputCount = 0;
  private streamCount = 0;

  /** Returns the input's number. */
  addInput(...args: string[]): number {
    this.inputs.push(...args);
    return this.inputCount++;
  }

  /** `settings` are pairs of an option and its value, for this stream alone. */
  addStream(source: [option: string, value: string], settings: string[][]): void {
    const index = this.streamCount++;
    this.options.push(...source, ...settings.flatMap(([option, value]) => [`${option}:${index}`, value]));
  }
}

/** Has an installed ffmpeg encode the samples, and put them in a container with the source's other tracks. */
export async function encodeWithFfmpeg(path: string, job: Job, scratch: Scratch): Promise<void> {
  const { muxer = "", container }: OutputFormat = FORMATS[job.delivery.format];
  const command = new Command();
  addTracks(command, job);
  await addTags(command, job, scratch);
  const output = [...REPEATABLE, ...(MUXER_OPTIONS[container] ?? []), "-f", muxer, ffmpegPath(path)];
  const ffmpeg = await Ffmpeg.start(
    "ffmpeg",
    [...command.inputs, ...command.options, ...output],
    `writing ${job.delivery.format}`,
  );
  try {
    await feed(ffmpeg.child.stdin, job);
    await ffmpeg.finish();
  } finally {
    await ffmpeg.stop();
  }
}

/** Each piece is written over by the next, so each write is waited for. It stops early if ffmpeg has. */
async function feed(stdin: Writable, { recording, delivery, layout, pcm }: Job): Promise<void> {
  const failure = (piece: Uint8Array): Promise<unknown> => new Promise((done) => stdin.write(piece, done));
  const speakers =
    delivery.codec === "opus" || delivery.codec === "aac" ? withBackSurrounds(layout) : speakersOf(layout);
  stdin.write(wavWrapping({ ...layout, speakers }, recording.level.frames).head);
  for await (const piece of pcm) if (await failure(piece)) break;
  stdin.end();
}

/** These codecs know one pair of surrounds only as the back pair. */
function withBackSurrounds(layout: Layout): number {
  const mask = speakersOf(layout);
  return mask & Speakers.side && layout.channels <= 6 && !(mask & Speakers.back)
    ? (mask & ~Speakers.side) | Speakers.back
    : mask;
}

function addTracks(command: Command, job: Job): void {
  const { probe } = job.recording;
  const { container, holdsVideo }: OutputFormat = FORMATS[job.delivery.format];
  const isCopied = (stream: ProbedStream): boolean =>
    (holdsVideo === true && isVideo(stream)) ||
    (probe?.demuxer === container &&
      stream !== probe.audio &&
      ["audio", "subtitle", "attachment"].includes(stream.codec_type ?? ""));
  const samples = ["-f", "wav", "-i", "pipe:0"];
  if (!probe?.streams.some(isCopied)) {
    command.addStream(["-map", `${command.addInput(...samples)}`], encoderSettings(job));
    return;
  }
  // The sound may start later than the picture.
  const delay = Number(probe.audio.start_time) - Number(probe.format.start_time) || 0;
  const ours = command.addInput("-itsoffset", delay.toFixed(6), ...samples);
  const original = command.addInput(...ffmpegInput(probe.path, probe.demuxer));
  for (const stream of probe.streams) {
    if (stream === probe.audio) command.addStream(["-map", `${ours}`], encoderSettings(job));
    else if (isCopied(stream)) command.addStream(["-map", `${original}:${stream.index}`], [["-c", "copy"]]);
  }
}

function encoderSettings({ recording, delivery, layout }: Job): string[][] {
  const { codec, sample, bitrate } = delivery;
  const pcm = `pcm_${sample.kind === "float" ? "f" : "s"}${8 * sample.bytes}le`;
  const settings = [["-c", codec === "pcm" ? pcm : (ENCODERS[codec] ?? codec)]];
  const rate =
    delivery.sampleRate ?? (codec === "vorbis" ? Math.min(layout.sampleRate, MAX_VORBIS_RATE) : undefined);
  if (rate) settings.push(["-ar", `${rate}`]);
  const most =
    { opus: MAX_OPUS_BITRATE, vorbis: (MAX_VORBIS_BITS_PER_SAMPLE * (rate ?? 0)) / 1000 }[codec] ?? Infinity;
  if (bitrate) settings.push(["-b", `${Math.round(1000 * Math.min(bitrate, most * layout.channels))}`]);
  if (delivery.isBitrateAverage) settings.push(["-abr", "1"]);
  const lame = codec === "mp3" && LAME_SCALES.find((step) => Number(bitrate) <= step.bitrate);
  if (lame) settings.push(["-filter", `volume=${1 / lame.scale}`]);
  const { tags = {}, disposition } = recording.probe?.audio ?? {};
  for (const key of ["language", "title"])
    if (tags[key]) settings.push(["-metadata:s", `${key}=${tags[key]}`]);
  if (disposition?.default) settings.push(["-disposition", "default"]);
  return settings;
}

async function addTags(
  command: Command,
  { recording, tags, delivery }: Job,
  scratch: Scratch,
): Promise<void> {
  const { container } = FORMATS[delivery.format];
  if (container === "mp3" || container === "aac") return;
  const text = await scratch.write([Buffer.from(ffmetadataFor(recording, tags, container))]);
  const metadata = `${command.addInput(...ffmpegInput(text, "ffmetadata"))}`;
  command.options.push("-map_metadata", metadata, "-map_chapters", metadata);
  for (const { data } of tags.pictures) {
    // Taggers often state the wrong type.
    const kind = holds(data, "\x89PNG") ? "png" : holds(data, "\xff\xd8") ? "jpeg" : undefined;
    if (!kind || container === "ogg" || delivery.format === "webm" || delivery.format === "mov") continue;
    const picture = await scratch.write([data]);
    if (container === "matroska") {
      const names = [`mimetype=image/${kind}`, `filename=cover.${kind}`].map((pair) => ["-metadata:s", pair]);
      command.addStream(["-attach", ffmpegPath(picture)], names);
    } else {
      const input = command.addInput(...ffmpegInput(picture, `${kind}_pipe`));
      command.addStream(
        ["-map", `${input}`],
        [
          ["-c", "copy"],
          ["-disposition", "attached_pic"],
        ],
      );
    }
  }
}
