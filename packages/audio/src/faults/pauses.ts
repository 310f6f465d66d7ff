import type { Fault, Level } from "@karakuri/core/records/level";
import { toDecibels } from "../meter/decibels.ts";
import { HOPS_PER_SECOND } from "../meter/loudness.ts";
import type { Layout } from "../pcm.ts";
import { Stretches } from "./stretches.ts";

const toPower = (decibels: number): number => 10 ** (decibels / 10);

/** Below the last bit of 24, where a lossy decoder leaves what were zeros. */
const DIGITAL_SILENCE = toPower(-150);
const SILENCE = toPower(-60);
const MIN_SILENCE_SECONDS = 2;
/** Above the swings of any room tone that passes for quiet, and below speech. */
const ROOM_TONE = toPower(-45);
const NOISE_FLOOR_HOPS = HOPS_PER_SECOND / 2;

type PauseFigures = Pick<Level, "noiseFloorDb" | "digitalSilenceSeconds" | "headSeconds" | "tailSeconds">;

/** Follows the quiet parts of a recording, by the mean power of all its channels in each hop of 10 ms. */
export class Pauses {
  private readonly layout: Layout;
  /** The last hops that were not digital silence, as a ring. */
  private readonly powers = new Float64Array(NOISE_FLOOR_HOPS);
  private readonly gaps = new Stretches("silence", 0);
  private livingHops = 0;
  private noiseFloor = Infinity;
  private hopEnergy = 0;
  // The rest are in frames.
  private hopStart = 0;
  private frame = 0;
  private digitalSilence = 0;
  private silenceStart = 0;
  private soundStart: number | undefined;
  private soundEnd = 0;

  constructor(layout: Layout) {
    this.layout = layout;
  }

  /** Takes the sum of squares since the last call, up to `frame`. */
  add(energy: number, frame: number, endsHop: boolean): void {
    this.hopEnergy += energy;
    this.frame = frame;
    if (!endsHop) return;
    const { hopStart } = this;
    const power = this.hopEnergy / ((frame - hopStart) * this.layout.channels);
    this.hopEnergy = 0;
    this.hopStart = frame;
    if (power < DIGITAL_SILENCE) this.digitalSilence += frame - hopStart;
    else this.slideWindow(power);
    if (power >= SILENCE) this.endSilence(hopStart, frame);
    if (power < ROOM_TONE) return;
    this.soundStart ??= hopStart;
    this.soundEnd = frame;
  }

  figures(): PauseFigures {
    const { sampleRate } = this.layout;
    return {
      noiseFloorDb: this.noiseFloor < Infinity ? toDecibels(Math.sqrt(this.noiseFloor)) : null,
      digitalSilenceSeconds: this.digitalSilence / sampleRate,
      headSeconds: (this.soundStart ?? this.frame) / sampleRate,
      tailSeconds: (this.frame - this.soundEnd) / sampleRate,
    };
  }

  /** Call it at the end. */
  silences(): Fault[] {
    this.endSilence(this.frame, this.frame);
    return this.gaps.list;
  }

  private slideWindow(power: number): void {
    const { powers } = this;
    powers[this.livingHops++ % NOISE_FLOOR_HOPS] = power;
    if (this.livingHops < NOISE_FLOOR_HOPS || power > NOISE_FLOOR_HOPS * this.noiseFloor) return;
    let sum = 0;
    for (let hop = 0; hop < NOISE_FLOOR_HOPS; hop++) sum += powers[hop];
    this.noiseFloor = Math.min(this.noiseFloor, sum / NOISE_FLOOR_HOPS);
  }

  private endSilence(soundStart: number, soundEnd: number): void {
    const { sampleRate } = this.layout;
    const [start, end] = [this.silenceStart / sampleRate, soundStart / sampleRate];
    if (end - start > MIN_SILENCE_SECONDS) this.gaps.add(start, end);
    this.silenceStart = soundEnd;
  }
}
