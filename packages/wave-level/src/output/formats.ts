import { extname } from "node:path";
import { isVideo, type Recording } from "@karakuri/audio";

export interface OutputFormat {
  extensions: string[];
  /** The `format` that a file of this kind has when it is read. */
  container: string;
  /** ffmpeg's name for its writer. We write those that have none. */
  muxer?: string;
  /** The first is used unless the source has one of the others. */
  codecs: string[];
  holdsVideo?: boolean;
}

export const FORMATS = {
  wav: { extensions: [".wav", ".wave", ".bwf"], container: "wav", codecs: ["pcm"] },
  aiff: { extensions: [".aiff", ".aif", ".aifc"], container: "aiff", codecs: ["pcm"] },
  flac: { extensions: [".flac"], container: "flac", codecs: ["flac"] },
  mp3: { extensions: [".mp3"], container: "mp3", muxer: "mp3", codecs: ["mp3"] },
  opus: { extensions: [".opus"], container: "ogg", muxer: "opus", codecs: ["opus"] },
  ogg: { extensions: [".ogg", ".oga"], container: "ogg", muxer: "ogg", codecs: ["vorbis", "opus", "flac"] },
  aac: { extensions: [".aac"], container: "aac", muxer: "adts", codecs: ["aac"] },
  m4a: { extensions: [".m4a", ".m4b"], container: "mp4", muxer: "ipod", codecs: ["aac", "alac"] },
  mp4: {
    extensions: [".mp4", ".m4v"],
    container: "mp4",
    muxer: "mp4",
    codecs: ["aac", "alac", "ac3", "eac3"],
    holdsVideo: true,
  },
  mov: {
    extensions: [".mov"],
    container: "mp4",
    muxer: "mov",
    codecs: ["aac", "alac", "pcm"],
    holdsVideo: true,
  },
  webm: {
    extensions: [".webm"],
    container: "matroska",
    muxer: "webm",
    codecs: ["opus", "vorbis"],
    holdsVideo: true,
  },
  mkv: {
    extensions: [".mkv", ".mka"],
    container: "matroska",
    muxer: "matroska",
    codecs: ["opus", "vorbis", "aac", "mp3", "ac3", "eac3", "flac", "alac", "pcm"],
    holdsVideo: true,
  },
} satisfies Record<string, OutputFormat>;

export type FormatName = keyof typeof FORMATS;
export const FORMAT_NAMES = Object.keys(FORMATS) as FormatName[];

/** The source's own format if we write it, and else one that loses least. `name` tells apart those of one container. */
export function formatLike({ encoding, probe }: Recording, name = ""): FormatName {
  const hasVideo = probe?.streams.some(isVideo) ?? false;
  const alike = FORMAT_NAMES.filter((format) => {
    const { container, holdsVideo }: OutputFormat = FORMATS[format];
    return container === encoding.format && (holdsVideo || !hasVideo);
  });
  const named = alike.find((format) => FORMATS[format].extensions.includes(extname(name).toLowerCase()));
  // WebM takes so few codecs that only its name is a reason to write it.
  const fitting = alike.find(
    (format) => format !== "webm" && FORMATS[format].codecs.includes(encoding.codec),
  );
  return named ?? fitting ?? (hasVideo ? "mkv" : "wav");
}
