import {
  DecodeLog,
  decodeWithFfmpeg,
  fileChunks,
  frameBytes,
  type MeasureOptions,
  measureRecording,
  openAudio,
  type Recording,
} from "@karakuri/audio";
import { InputError } from "@karakuri/core";

export interface SourceOptions
  extends Pick<MeasureOptions, "format" | "track" | "dualMono" | "faults" | "onWarning"> {
  name?: string;
  /** Told how far a pass over the file has come, from 0 to 1. */
  onProgress?(fraction: number): void;
}

/** A file that has been measured, and can be decoded again as often as it takes. */
export class Source {
  readonly path: string;
  readonly recording: Recording;
  readonly options: SourceOptions;

  private constructor(path: string, recording: Recording, options: SourceOptions) {
    this.path = path;
    this.recording = recording;
    this.options = options;
  }

  static async measure(path: string, options: SourceOptions): Promise<Source> {
    const recording = await measureRecording(fileChunks(path), {
      ...options,
      path,
      loudness: true,
      keepTags: true,
    });
    return new Source(path, recording, options);
  }

  /** The samples, in the recording's layout. */
  async *pcm(): AsyncGenerator<Uint8Array> {
    const { path, options } = this;
    const { probe, layout, level } = this.recording;
    const log = new DecodeLog();
    const stream = await (probe
      ? decodeWithFfmpeg(probe, log)
      : openAudio(fileChunks(path), { ...options, path }, log));
    const stride = frameBytes(layout);
    let bytes = 0;
    try {
      for await (const chunk of stream.chunks) {
        bytes += chunk.length;
        options.onProgress?.(bytes / stride / level.frames);
        yield chunk;
      }
    } finally {
      await stream.close();
    }
    if (Math.floor(bytes / stride) !== level.frames) {
      throw new InputError("changed while it was being read", { source: options.name });
    }
  }
}
