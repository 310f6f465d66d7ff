import { InputError } from "@karakuri/core";
import { spectrumSchema } from "@karakuri/core/records/spectrum";
import { scaleLinear } from "d3-scale";
import FFT from "fft.js";
import { pairHeight, pairOf, xAxis, yAxis } from "../drawing/chart.ts";
import { element, group, type Markup } from "../drawing/markup.ts";
import { type Area, dots, extent, type Pixel, polyline, rectangle, stroke } from "../drawing/shapes.ts";
import { label, showNumber } from "../drawing/text.ts";
import type { Theme } from "../drawing/theme.ts";
import { lenient, type RecordOf } from "../lenient.ts";
import { type Canvas, type Caption, defineView, type Table } from "../view.ts";

const schema = lenient(spectrumSchema, ["harmonics", "crest", "peak", "plainRms", "gainDb"]);
type Spectrum = RecordOf<typeof schema>;

interface Wave {
  title: string;
  rms: number;
  phases: number[];
  /** One period at unit peak, as [fraction of the period, value]. */
  samples: Pixel[];
}

type Tone = Spectrum & { waves: Wave[] };

const MAX_HARMONICS = 100_000;
const SAMPLES_PER_CYCLE = 16;
const COLUMNS = 1024;
const AXIS_WIDTH = 30;
const FIGURE_DIGITS = 6;
/** Of a wave with its phases. */
const LEAST_HEIGHT = 320;
const PHASE_NAMES = ["−π", "0", "π"];

/** The sum of the sines over one period, at unit peak, by an inverse FFT. */
function synthesise(amplitudes: number[], phases: number[]): number[] {
  const size = Math.max(COLUMNS, 2 ** Math.ceil(Math.log2(SAMPLES_PER_CYCLE * amplitudes.length)));
  const largest = extent(amplitudes)[1] || 1;
  const [bins, wave] = [new Float64Array(2 * size), new Float64Array(2 * size)];
  for (const [i, amplitude] of amplitudes.entries()) {
    bins.set(
      [Math.cos(phases[i]), Math.sin(phases[i])].map((part) => (part * amplitude) / largest),
      2 * (i + 1),
    );
  }
  new FFT(size).inverseTransform(wave, bins);
  const samples = Array.from({ length: size }, (_, i) => wave[2 * i + 1]);
  const peak = Math.max(...extent(samples).map(Math.abs)) || 1;
  return samples.map((value) => value / peak);
}

function rmsOf(wave: number[]): number {
  return Math.sqrt(wave.reduce((sum, value) => sum + value ** 2, 0) / wave.length);
}

/** Keeps the lowest and highest sample of each column, so that no peak is lost. */
function outline(wave: number[]): Pixel[] {
  const width = wave.length / COLUMNS;
  const kept = Array.from({ length: COLUMNS }, (_, column) => {
    const part = wave.slice(column * width, (column + 1) * width);
    return [...new Set(extent(part).map((value) => column * width + part.indexOf(value)))].sort(
      (a, b) => a - b,
    );
  });
  return [...kept.flat(), wave.length].map((i) => [i / wave.length, wave[i % wave.length]]);
}

function prepare([spectrum]: Spectrum[]): Tone {
  const { amplitudes, phases, plainPhases = amplitudes.map(() => 0) } = spectrum;
  const count = amplitudes.length;
  if (count > MAX_HARMONICS) {
    throw new InputError(`spectrum record: it has ${count} harmonics; expected at most ${MAX_HARMONICS}`);
  }
  if (phases.length !== count || plainPhases.length !== count) {
    throw new InputError(
      `spectrum record: phases and amplitudes differ in length; expected ${count} of each`,
    );
  }
  const waveOf = (title: string, phases: number[], rms: number | undefined): Wave => {
    const wave = synthesise(amplitudes, phases);
    return { title, phases, rms: rms ?? rmsOf(wave), samples: outline(wave) };
  };
  const waves = [waveOf("Plain", plainPhases, spectrum.plainRms), waveOf("Optimised", phases, spectrum.rms)];
  return { ...spectrum, waves };
}

function drawWave({ title, rms, samples }: Wave, area: Area, colour: string, theme: Theme): Markup {
  const x = scaleLinear([0, 1], [area.x, area.x + area.width]);
  const y = scaleLinear([-1, 1], [area.y + area.height, area.y]);
  const line = polyline(samples.map(([time, value]) => [x(time), y(value)]));
  const band = { ...area, y: y(rms), height: y(-rms) - y(rms) };
  return group(
    label(title, [area.x, area.y - 18], { fill: theme.ink, size: 15, bold: true }),
    label(`RMS ${showNumber(rms)}`, [area.x + area.width, area.y - 18], { fill: theme.ink, anchor: "end" }),
    rectangle(band, { fill: theme.panel }),
    yAxis(area, { scale: y, ticks: [-1, 0, 1] }, theme),
    stroke(`M${area.x} ${y(rms)}H${x(1)}M${area.x} ${y(-rms)}H${x(1)}`, theme.muted, 1, {
      "stroke-dasharray": "2 5",
    }),
    element("path", { d: `${line}V${y(0)}H${x(0)}z`, fill: colour, "fill-opacity": 0.18 }),
    stroke(line, colour, samples.length > 1.5 * COLUMNS ? 1 : 2),
  );
}

/** Each harmonic's phase as a dot, over its amplitude as a pale bar. */
function drawPhases(
  amplitudes: number[],
  phases: number[],
  area: Area,
  colour: string,
  theme: Theme,
): Markup {
  const count = amplitudes.length;
  const x = scaleLinear([0.5, count + 0.5], [area.x, area.x + area.width]);
  const y = scaleLinear([-1, 1], [area.y + area.height, area.y]);
  const pitch = area.width / count;
  const largest = extent(amplitudes)[1] || 1;
  const bars = amplitudes.map(
    (amplitude, i) => `M${x(i + 1).toFixed(2)} ${y(-1)}v${((-area.height * amplitude) / largest).toFixed(2)}`,
  );
  const turns = phases.map((phase) => Math.atan2(Math.sin(phase), Math.cos(phase)) / Math.PI);
  const points = turns.flatMap((turn, i): Pixel[] => (amplitudes[i] > 0 ? [[x(i + 1), y(turn)]] : []));
  const note = { fill: theme.muted, maxWidth: area.width };
  return group(
    label("Phases (dots), amplitudes (bars)", [area.x, area.y - 16], note),
    xAxis(
      area,
      { scale: x, ticks: x.ticks(area.width / 80).filter(Number.isInteger) },
      { ...theme, rule: "none" },
    ),
    stroke(bars.join(""), theme.rule, Math.max(0.6 * pitch, 1), { "stroke-linecap": "butt" }),
    yAxis(area, { scale: y, ticks: [-1, 0, 1], show: (turn) => PHASE_NAMES[turn + 1] }, theme),
    dots(points, Math.min(Math.max(pitch / 3, 1), 4), colour),
  );
}

function draw({ amplitudes, waves }: Tone, { width, height, theme }: Canvas): Markup {
  const cells = pairOf({ width, height });
  return group(
    waves.map((wave, i) => {
      const colour = [theme.series[0], theme.series[3]][i];
      const { x, y, ...size } = cells[i];
      const span = { x: x + AXIS_WIDTH / 2, width: size.width - AXIS_WIDTH / 2 };
      const room = Math.max(size.height - 125, 1);
      const below = { ...span, y: y + 90 + 0.68 * room, height: 0.32 * room };
      return [
        drawWave(wave, { ...span, y: y + 42, height: 0.68 * room }, colour, theme),
        drawPhases(amplitudes, wave.phases, below, colour, theme),
      ];
    }),
  );
}

function figures({ amplitudes, waves }: Tone): Table {
  const headings = ["Harmonic", "Amplitude", ...waves.map(({ title }) => `${title} phase`)];
  return {
    columns: headings.map((heading) => ({ heading, numeric: true })),
    rows: amplitudes.map((amplitude, i) => ({
      cells: [i + 1, amplitude, ...waves.map(({ phases }) => phases[i])].map(
        (value) => `${Number(value.toPrecision(FIGURE_DIGITS))}`,
      ),
    })),
  };
}

function caption({ name, shape, amplitudes, crest, gainDb }: Tone): Caption {
  return {
    title: name ?? shape ?? "Spectrum",
    facts: [
      ["harmonics", amplitudes.length],
      ["crest factor", crest],
      ["louder at the same peak", gainDb === undefined ? undefined : `${showNumber(gainDb, 2)} dB`],
    ],
  };
}

export const spectrumView = defineView({
  schema,
  prepare,
  caption,
  height: (_, width) => pairHeight(width, (own) => Math.max(own, LEAST_HEIGHT)),
  draw,
  figures,
});
