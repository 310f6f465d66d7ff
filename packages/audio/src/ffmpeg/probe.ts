import { text } from "node:stream/consumers";
import { counted, InputError } from "@karakuri/core";
import { Ffmpeg, ffmpegInput } from "./run.ts";

type ProbedTags = Record<string, string>;

/** The fields of ffprobe's JSON that we use. It writes most numbers as strings. */
export interface ProbedStream {
  index: number;
  codec_type?: string;
  codec_name?: string;
  bit_rate?: string;
  bits_per_sample?: number;
  bits_per_raw_sample?: string;
  start_time?: string;
  duration?: string;
  disposition?: Record<string, number>;
  tags?: ProbedTags;
}

interface Report {
  streams: ProbedStream[];
  chapters: { start_time: string; end_time: string; tags?: ProbedTags }[];
  format: { start_time?: string; bit_rate?: string; tags?: ProbedTags };
}

/** What is in a file that ffmpeg decodes. */
export interface Probe extends Report {
  path: string;
  demuxer: string;
  audio: ProbedStream;
  /** The place of `audio` among the audio tracks, from 1. */
  track: number;
}

export async function probeFile(
  path: string,
  { what, format: demuxer }: { what: string; format: string },
  track: number | undefined,
): Promise<Probe> {
  const args = [
    "-of",
    "json",
    "-show_streams",
    "-show_format",
    "-show_chapters",
    ...ffmpegInput(path, demuxer),
  ];
  const ffprobe = await Ffmpeg.start("ffprobe", args, `reading ${what}`);
  const json = await text(ffprobe.child.stdout);
  await ffprobe.finish();
  const report: Report = JSON.parse(json);
  const tracks = report.streams.filter((stream) => stream.codec_type === "audio");
  const audio = track
    ? tracks[track - 1]
    : (tracks.find((stream) => stream.disposition?.default) ?? tracks[0]);
  if (!audio) {
    throw new InputError(`found ${counted(tracks.length, "audio track")}; expected at least ${track ?? 1}`);
  }
  return { ...report, path, demuxer, audio, track: tracks.indexOf(audio) + 1 };
}

/** Whether a stream is a moving picture, and not a cover or the pictures of chapters. */
export function isVideo({ codec_type, disposition }: ProbedStream): boolean {
  return codec_type === "video" && !disposition?.attached_pic && !disposition?.timed_thumbnails;
}
