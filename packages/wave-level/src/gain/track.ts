import {
  FLOAT_SAMPLE,
  Meter,
  measureRecording,
  type Recording,
  type Scratch,
  type Span,
} from "@karakuri/audio";
import type { Mastering } from "@karakuri/core/records/mastering";
import { type Delivery, type DeliveryOptions, needsDither, planDelivery } from "../output/delivery.ts";
import { FORMATS, formatLike } from "../output/formats.ts";
import { bytesOf, type Written, writeAudio } from "../output/write.ts";
import type { Speed } from "../render/limiter.ts";
import { Renderer } from "../render/renderer.ts";
import type { Source } from "../source.ts";
import { readTagsAndCovers } from "../tags/read.ts";
import type { Tags } from "../tags/tags.ts";
import type { Goal } from "./goal.ts";

/** The limiter works this far inside the ceiling. */
const LIMITER_MARGIN_DB = 0.1;
/** A first guess at how much a lossy codec raises limited peaks. */
const LOSSY_LIMITER_MARGIN_DB = 0.6;
/** Room for dither. */
const GAIN_MARGIN_DB = 0.002;
/** The most that the meter's filter is expected to miss of a peak. */
const METER_DOUBT_DB = 2;
/** A lossy encoder's peaks are new each time, so each retry keeps more room: decibels, and a share of the last. */
const RETRY_MARGINS = [
  { decibels: 0.25, share: 0.25 },
  { decibels: 0.6, share: 0.6 },
];

/** One result: a file, and how it measures when it is decoded. */
export interface Take extends Pick<Mastering, "mode" | "gainDb" | "limitingDb" | "limitedShare"> {
  written: Written;
  recording: Recording;
}

/** A source on its way to a delivery, and what has been learned of its peaks. */
export class Track {
  readonly source: Source;
  readonly delivery: Delivery;
  limiterSpeed: Speed = "gentle";
  private readonly goal: Goal;
  private readonly options: DeliveryOptions;
  private tags: Tags | undefined;
  /** The gain that brings the source's peaks to the ceiling. */
  private headroom: number;
  private hasFinePeak = false;
  /** Kept under the ceiling, for the peaks that the encoder adds. */
  private allowance = 0;
  private readonly ceiling: number;
  private limiterMargin: number;

  constructor(source: Source, goal: Goal, options: DeliveryOptions) {
    const { recording } = source;
    this.source = source;
    this.goal = goal;
    this.options = options;
    this.delivery = planDelivery(
      recording,
      options.format ?? formatLike(recording, source.options.name),
      options,
      goal.rules,
    );
    this.headroom = goal.headroom(recording.level, goal.aim);
    this.ceiling = goal.ceiling(goal.aim);
    this.limiterMargin = this.isLossy ? LOSSY_LIMITER_MARGIN_DB : LIMITER_MARGIN_DB;
  }

  get isLossy(): boolean {
    return this.delivery.bitrate !== undefined;
  }

  /** The most gain that needs no limiter. */
  get maxPlainGain(): number {
    return this.headroom - this.allowance - GAIN_MARGIN_DB;
  }

  /** Whether the source, as it is, is a file of the kind to deliver. */
  get isDeliverable(): boolean {
    const { encoding, level, probe } = this.source.recording;
    const { format, codec, bitrate, sampleRate } = this.delivery;
    const isSameKind = encoding.format === FORMATS[format].container && encoding.codec === codec;
    const isSameFile = probe ? format === formatLike(this.source.recording, this.source.options.name) : true;
    const meetsPreset =
      sampleRate === undefined || (sampleRate === level.sampleRate && encoding.constantBitrate === true);
    return isSameKind && isSameFile && meetsPreset && bitrate === encoding.bitrate && !level.truncated;
  }

  /** Where gain alone would come close to the ceiling, looks for peaks that the meter's short filter reads low. */
  async inspectPeaks(gainDb: number): Promise<void> {
    const { truePeakDb } = this.source.recording.level;
    const isClose = this.headroom - gainDb < METER_DOUBT_DB;
    if (this.hasFinePeak || !isClose || typeof truePeakDb !== "number") return;
    this.hasFinePeak = true;
    const renderer = new Renderer(this.source.recording.layout, {
      gainDb: 0,
      ceilingDb: truePeakDb,
      sample: FLOAT_SAMPLE,
    });
    for await (const _ of renderer.render(this.source.pcm()));
    this.headroom -= Math.max(0, renderer.limitingDb - LIMITER_MARGIN_DB);
  }

  /** The level that a gain would give, limiter included, with nothing encoded. */
  async rehearse(gainDb: number): Promise<Span> {
    const { recording, options } = this.source;
    const renderer = new Renderer(recording.layout, {
      gainDb,
      ceilingDb: this.limiterCeiling(gainDb),
      speed: this.limiterSpeed,
      sample: FLOAT_SAMPLE,
    });
    const meter = new Meter(renderer.layout, { loudness: true, dualMono: options.dualMono }, false);
    for await (const piece of renderer.render(this.source.pcm())) meter.push(piece).next();
    return meter.finish();
  }

  /** Renders and encodes the source, and measures what was written. With no gain, it keeps the samples. */
  async encode(gain: number | undefined, scratch: Scratch): Promise<Take> {
    const { source, delivery } = this;
    const { recording } = source;
    this.tags ??= await readTagsAndCovers(recording);
    const gainDb = gain ?? 0;
    const ceilingDb = gain === undefined ? undefined : this.limiterCeiling(gain);
    const dither = this.options.dither !== false && needsDither(recording, delivery, gain !== undefined);
    const renderer = new Renderer(recording.layout, {
      gainDb,
      ceilingDb,
      speed: this.limiterSpeed,
      sample: delivery.sample,
      dither,
    });
    const job = {
      recording,
      tags: this.tags,
      delivery,
      layout: renderer.layout,
      pcm: renderer.render(source.pcm()),
    };
    const written = await writeAudio(job, scratch);
    const { limitingDb, limitedShare } = renderer;
    const mode = limitingDb > 0 ? "limit" : gain === undefined && !this.isLossy ? "copy" : "gain";
    return { written, recording: await this.measure(written), mode, gainDb, limitingDb, limitedShare };
  }

  /** The source itself, to spare it another generation of a lossy codec. */
  untouched(): Take {
    const { path, recording } = this.source;
    return { written: { path }, recording, mode: "copy", gainDb: 0, limitingDb: 0, limitedShare: 0 };
  }

  /** Keeps room for the peaks that the encoder added to a take, which was the `attempt`th from 0. */
  learnFrom({ recording: { level }, gainDb }: Take, attempt: number): void {
    const rendered = this.limiterCeiling(gainDb) ?? this.ceiling - (this.headroom - gainDb);
    const overshoot = this.ceiling - this.goal.headroom(level, level.lufs) - rendered;
    const { decibels, share } = this.isLossy
      ? RETRY_MARGINS[attempt]
      : { decibels: GAIN_MARGIN_DB, share: 0 };
    this.allowance = Math.max(this.allowance, overshoot + decibels + share * Math.max(0, overshoot));
    this.limiterMargin = Math.max(this.allowance, LIMITER_MARGIN_DB);
  }

  private limiterCeiling(gainDb: number): number | undefined {
    if (gainDb <= this.maxPlainGain) return undefined;
    return this.ceiling - this.limiterMargin;
  }

  private measure(written: Written): Promise<Recording> {
    const { options, recording } = this.source;
    const { dualMono, faults } = options;
    // The other tracks are copied only into a container of their own kind.
    const track =
      recording.probe?.demuxer === FORMATS[this.delivery.format].container
        ? recording.probe.track
        : undefined;
    return measureRecording(bytesOf(written), {
      path: written.path,
      track,
      dualMono,
      faults,
      loudness: true,
      keepTags: true,
    });
  }
}
