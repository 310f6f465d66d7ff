import type { Stopped } from "@karakuri/core";
import type { Spectrum } from "@karakuri/core/records/spectrum";
import { Budget, compileWasm, type SearchOptions, withWorkers } from "@karakuri/runtime";
import worker from "../worker.ts";
import { SAMPLES_PER_SECOND } from "./objective.ts";
import type { SearchResult } from "./search.ts";
import { checkHarmonics, type Harmonics } from "./shapes.ts";
import { inLowestTerms, soundingTones, type Tones, TURN, totalPower } from "./tones.ts";
import { Synthesizer } from "./waveform.ts";

/** Fewer tones are solved in about the time that a thread takes to start. */
const MIN_TONES_FOR_THREADS = 8;
const PHASE_DECIMALS = 7;

/** Chooses the phases that give these amplitudes the highest RMS at a given continuous peak. */
export async function maximizeRms(harmonics: Harmonics, options: SearchOptions = {}): Promise<Spectrum> {
  const budget = Budget.start(options, SAMPLES_PER_SECOND);
  const scorer = new Scorer(harmonics);
  if (scorer.tones.harmonics.length === 1) return scorer.describe(scorer.plain, "optimal");
  const start = harmonics.phases && scorer.ofTones(harmonics.phases);
  const results = await searchOnThreads(scorer.tones, start, budget, options.onProgress);
  const { phases } = results.reduce((best, result) => (result.rms > best.rms ? result : best));
  const found = [scorer.score(aligned(scorer.tones, phases)), ...(start ? [scorer.score(start)] : [])];
  const best = found.reduce((kept, wave) => (wave.rms > kept.rms ? wave : kept), scorer.plain);
  return scorer.describe(best, results.every(({ converged }) => converged) ? "converged" : budget.stopped);
}

/** The record of the plain shape, with nothing optimised. */
export function plainSpectrum(harmonics: Harmonics): Spectrum {
  const scorer = new Scorer(harmonics);
  return scorer.describe(scorer.plain, undefined);
}

async function searchOnThreads(
  tones: Tones,
  start: number[] | undefined,
  budget: Budget,
  onProgress: SearchOptions["onProgress"],
): Promise<SearchResult[]> {
  const threads = tones.harmonics.length < MIN_TONES_FOR_THREADS ? 1 : budget.threads;
  const kernel = compileWasm(import.meta, "crest.wasm");
  let best = 0;
  return withWorkers(worker, (workers) =>
    workers.runEach(
      threads,
      "search",
      (thread) => ({ kernel, tones, start, thread, budget: budget.shared }),
      (rms) => {
        best = Math.max(best, rms);
        onProgress?.(`RMS ${best.toFixed(4)}`);
      },
    ),
  );
}

/** Shifts a wave in time until its lowest tone has phase 0, and writes the phases from 0 to 2π. */
function aligned({ harmonics }: Tones, phases: Float32Array): number[] {
  const shift = phases[0] / harmonics[0];
  return harmonics.map((k, i) => {
    const turns = i === 0 ? 0 : (phases[i] - k * shift) / TURN;
    return Number((TURN * (turns - Math.floor(turns))).toFixed(PHASE_DECIMALS));
  });
}

interface Wave {
  /** One for each tone that sounds. */
  phases: number[];
  rms: number;
}

/** Scores the very phases that a record will hold, and writes the record. */
class Scorer {
  readonly tones: Tones;
  readonly plain: Wave;
  private readonly harmonics: Harmonics;
  private readonly sounding: number[];
  private readonly synthesizer: Synthesizer;

  constructor(harmonics: Harmonics) {
    checkHarmonics(harmonics);
    const tones = soundingTones(harmonics.amplitudes);
    this.harmonics = harmonics;
    this.sounding = tones.harmonics;
    this.tones = inLowestTerms(tones);
    this.synthesizer = new Synthesizer(this.tones);
    this.plain = this.score(this.ofTones(harmonics.plainPhases ?? harmonics.amplitudes.map(() => 0)));
  }

  /** Picks the phases of the tones that sound from those of all harmonics. */
  ofTones(phases: number[]): number[] {
    return this.sounding.map((k) => phases[k - 1]);
  }

  score(phases: number[]): Wave {
    return { phases, rms: this.synthesizer.score(phases) };
  }

  describe(wave: Wave, stopped: Stopped | undefined): Spectrum {
    const { amplitudes, plainPhases, shape } = this.harmonics;
    const phases = amplitudes.map(() => 0);
    for (const [i, k] of this.sounding.entries()) phases[k - 1] = wave.phases[i];
    return {
      type: "spectrum",
      name: undefined,
      shape,
      harmonics: amplitudes.length,
      rms: wave.rms,
      crest: 1 / wave.rms,
      peak: (Math.max(...amplitudes) * Math.sqrt(totalPower(this.tones) / 2)) / wave.rms,
      plainRms: this.plain.rms,
      gainDb: 20 * Math.log10(wave.rms / this.plain.rms),
      stopped,
      amplitudes,
      phases,
      plainPhases,
    };
  }
}
