import { plural } from "@karakuri/core";
import type { Spectrum } from "@karakuri/core/records/spectrum";
import { csvLine } from "@karakuri/table";

/** More than fit a screen are left to the other formats. */
const LISTED_TONES = 32;

type Tone = [harmonic: number, amplitude: number, phase: number];

function tonesOf({ amplitudes, phases }: Spectrum): Tone[] {
  return amplitudes.map((amplitude, i) => [i + 1, amplitude, phases[i]]);
}

export function describeSpectrum(spectrum: Spectrum): string {
  const { name, shape, harmonics, rms, crest, plainRms, gainDb, stopped } = spectrum;
  const title = [name, shape, `${harmonics} ${plural(harmonics, "harmonic")}`].filter(Boolean).join(", ");
  const tones = tonesOf(spectrum).filter(([, amplitude]) => amplitude > 0);
  const line = (...cells: string[]): string => cells.map((cell) => cell.padStart(10)).join(" ");
  const unlisted = tones.length - LISTED_TONES;
  return [
    `${title}: RMS ${rms.toFixed(4)} at peak 1, crest factor ${crest.toFixed(4)}${stopped ? ` (stopped: ${stopped})` : ""}`,
    `The plain shape has RMS ${plainRms.toFixed(4)}; the gain is ${gainDb.toFixed(2)} dB`,
    line("Harmonic", "Amplitude", "Phase"),
    ...tones
      .slice(0, LISTED_TONES)
      .map(([k, amplitude, phase]) => line(`${k}`, amplitude.toPrecision(4), phase.toFixed(4))),
    ...(unlisted > 0 ? [`and ${unlisted} more, which --format csv or json lists`] : []),
  ].join("\n");
}

/** A row for each harmonic. */
export function spectrumToCsv(spectrum: Spectrum, isFirst: boolean): string {
  const header = isFirst ? csvLine(["name", "harmonic", "amplitude", "phase"]) : "";
  return (
    header +
    tonesOf(spectrum)
      .map((tone) => csvLine([spectrum.name ?? spectrum.shape, ...tone]))
      .join("")
  );
}
