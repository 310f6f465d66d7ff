import { type Audio, Scratch } from "@karakuri/audio";
import type { Mastering } from "@karakuri/core/records/mastering";
import { Goal } from "./gain/goal.ts";
import { type MasterOptions, master, pooled } from "./gain/master.ts";
import { Track } from "./gain/track.ts";
import { bytesOf } from "./output/write.ts";
import { reportOn } from "./report.ts";
import { Source, type SourceOptions } from "./source.ts";

export interface LevelOptions extends MasterOptions, Pick<SourceOptions, "track" | "dualMono" | "onWarning"> {
  /** The source's container. The default is to tell from the content. */
  inputFormat?: SourceOptions["format"];
}

export interface Result {
  report: Mastering;
  /** The file. It can be read until the programme is closed. */
  bytes(): AsyncIterable<Uint8Array>;
}

/** The recordings that get one gain, which are one file or an album, and the temporary files that they need. */
export class Programme {
  readonly goal: Goal;
  private readonly options: LevelOptions;
  private readonly scratch = new Scratch();
  private readonly tracks: Track[] = [];

  constructor(options: LevelOptions) {
    this.options = options;
    this.goal = new Goal(options);
  }

  /** Measures a file by its path, or bytes, which are first copied to a temporary file. */
  async measure(
    input: string | Audio,
    own: Pick<SourceOptions, "name" | "onWarning" | "onProgress">,
  ): Promise<Track> {
    const { inputFormat: format, track, dualMono, onWarning, preset } = this.options;
    const path =
      typeof input === "string"
        ? input
        : await this.scratch.write(input instanceof Uint8Array ? [input] : input);
    const source = await Source.measure(path, {
      format,
      track,
      dualMono,
      onWarning,
      faults: preset !== undefined,
      ...own,
    });
    return new Track(source, this.goal, this.options);
  }

  add(track: Track): void {
    this.tracks.push(track);
  }

  /** A result for each recording that was added. */
  async master(): Promise<Result[]> {
    const { tracks, goal } = this;
    const takes = await master(tracks, goal, this.options, this.scratch);
    const album = takes.length > 1 ? pooled(takes.map(({ recording }) => recording)) : undefined;
    return takes.map((take, i) => ({
      report: reportOn(tracks[i], take, goal, album),
      bytes: () => bytesOf(take.written),
    }));
  }

  close(): void {
    this.scratch.remove();
  }
}
