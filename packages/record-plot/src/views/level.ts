import { type ChannelLevel, type Level, levelSchema } from "@karakuri/core/records/level";
import { scaleLinear } from "d3-scale";
import { type Key, legend, MARGIN, noteOfRest, rowsThatFit, xAxis, yAxis } from "../drawing/chart.ts";
import { element, group, type Markup, shifted } from "../drawing/markup.ts";
import { circle, extent, type Pixel, polyline, rectangle, stroke } from "../drawing/shapes.ts";
import { label, showClock, showNumber, textWidth } from "../drawing/text.ts";
import { inkOn, seriesColour } from "../drawing/theme.ts";
import { type Canvas, type Caption, defineView } from "../view.ts";

/** Levels in dB. Silence stands at `SILENCE_DB`. */
interface Reading {
  rms: number;
  peak: number;
  lufs?: number;
}

type Meter = Reading & { name: string; fails: boolean };

interface Levels {
  /** Whole recordings, or the channels of a lone one. */
  meters: Meter[];
  /** Recordings that were measured in windows. */
  series: { name: string; windows: (Reading & { start: number; end: number })[] }[];
  target?: number;
  /** The record, if there is only one. */
  only?: Level;
}

const SILENCE_DB = -200;
const RANGE_DB = { least: 40, most: 90 };
const ROW = { least: 26, most: 56 };
const TOP = 50;
const BOTTOM = 44;

const decibels = (amount: number): number => Math.max(20 * Math.log10(amount), SILENCE_DB);
const showDb = (db: number): string => (db === SILENCE_DB ? "−∞" : db.toFixed(1).replace("-", "−"));

function readingOf({ rms, peak, lufs }: ChannelLevel & Pick<Level, "lufs">): Reading {
  return { rms: decibels(rms), peak: decibels(peak), lufs: lufs ?? undefined };
}

function seriesOf(levels: Level[]): Levels["series"] {
  const series: Levels["series"] = [];
  for (const level of levels) {
    const { name = "stdin", start, frames, sampleRate } = level;
    if (start === undefined) continue;
    const last = series.at(-1);
    const goesOn = last?.name === name && last.windows[last.windows.length - 1].start < start;
    if (!goesOn) series.push({ name, windows: [] });
    series[series.length - 1].windows.push({ ...readingOf(level), start, end: start + frames / sampleRate });
  }
  return series;
}

function prepare(levels: Level[]): Levels {
  const wholes = levels.filter(({ start }) => start === undefined);
  const meters = wholes.map((level, i) => ({
    ...readingOf(level),
    name: level.name ?? `${i + 1}`,
    fails: level.pass === false,
  }));
  const only = levels.length === 1 ? wholes[0] : undefined;
  if (only && only.perChannel.length > 1) {
    meters[0].name = "all channels";
    for (const [i, one] of only.perChannel.entries())
      meters.push({ ...readingOf(one), name: `channel ${i + 1}`, fails: false });
  }
  return { meters, series: seriesOf(levels), target: levels[0].targetLufs, only };
}

/** From a round value below the quietest reading up to full scale, or past it if anything is. */
function rangeOf(readings: Reading[], target: number | undefined): [number, number] {
  const values = [...readings.flatMap(({ rms, peak, lufs = rms }) => [rms, peak, lufs]), target ?? 0, 0];
  const [least, most] = extent(values.filter((db) => db > SILENCE_DB));
  const depth = -10 * Math.floor(least / 10 - 0.3);
  return [-Math.min(Math.max(depth, RANGE_DB.least), RANGE_DB.most), Math.ceil(most)];
}

function drawMeters({ meters: all, target }: Levels, { width, height, theme }: Canvas): Markup {
  const meters = rowsThatFit(all, height - TOP - BOTTOM, ROW.least);
  const pitch = Math.min(
    (height - TOP - BOTTOM) / (meters.length + (all.length > meters.length ? 1 : 0)),
    ROW.most,
  );
  const nameWidth = Math.min(extent(meters.map(({ name }) => textWidth(name)))[1], width / 4);
  const area = {
    x: MARGIN + nameWidth + 16,
    y: TOP,
    width: width - nameWidth - 2 * MARGIN - 56,
    height: pitch * meters.length,
  };
  const x = scaleLinear(rangeOf(all, target), [area.x, area.x + area.width]).clamp(true);
  const [colour, loudness] = theme.series;
  const rows = meters.map(({ name, rms, peak, lufs, fails }, i) => {
    const middle = area.y + (i + 0.5) * pitch;
    const bar = (db: number): Markup =>
      rectangle(
        { x: area.x, y: middle - 0.3 * pitch, width: x(db) - area.x, height: 0.6 * pitch },
        { rx: 3 },
      );
    return [
      label(fails ? `× ${name}` : name, [MARGIN, middle], {
        fill: fails ? theme.alert : theme.ink,
        maxWidth: nameWidth + 14,
      }),
      element("g", { fill: colour }, element("g", { opacity: 0.3 }, bar(peak)), bar(rms)),
      label(showDb(peak), [x(peak) + 6, middle], { fill: theme.muted, size: 12 }),
      x(rms) - area.x > 50 &&
        label(showDb(rms), [x(rms) - 9, middle], {
          fill: inkOn(colour),
          size: 12,
          bold: true,
          anchor: "end",
        }),
      lufs !== undefined &&
        circle([x(lufs), middle], 6, { fill: loudness, stroke: theme.paper, "stroke-width": 2 }),
    ];
  });
  const keys: Key[] = [
    ["RMS, dBFS", colour],
    ["peak", `${colour}4d`],
  ];
  if (all.some(({ lufs }) => lufs !== undefined)) keys.push(["loudness, LUFS", loudness]);
  if (target !== undefined) keys.push([`target ${showNumber(target)}`, theme.ink]);
  return group(
    legend(keys, { ...area, y: TOP / 2 }, theme),
    xAxis(area, { scale: x }, theme),
    rows,
    target !== undefined &&
      stroke(`M${x(target)} ${area.y}v${area.height}`, theme.ink, 1.5, { "stroke-dasharray": "4 5" }),
    noteOfRest(all.length - meters.length, MARGIN, area.y + area.height + BOTTOM - 6, theme),
  );
}

function drawSeries({ series }: Levels, { width, height, theme }: Canvas): Markup {
  const area = { x: MARGIN + 28, y: TOP, width: width - 2 * MARGIN - 38, height: height - TOP - BOTTOM };
  const all = series.flatMap(({ windows }) => windows);
  const x = scaleLinear(extent(all.flatMap(({ start, end }) => [start, end])), [area.x, area.x + area.width]);
  const y = scaleLinear(rangeOf(all, undefined), [area.y + area.height, area.y]).clamp(true);
  const curves = series.map(({ windows }, i) => {
    const stepsOf = (field: "rms" | "peak"): Pixel[] =>
      windows.flatMap((window) =>
        [window.start, window.end].map((time): Pixel => [x(time), y(window[field])]),
      );
    const [rms, peak, colour] = [stepsOf("rms"), stepsOf("peak"), seriesColour(theme, i)];
    return [
      element("path", { d: polyline([...peak, ...rms.toReversed()]), fill: colour, "fill-opacity": 0.22 }),
      stroke(polyline(rms), colour, windows.length > area.width / 2 ? 1 : 2),
    ];
  });
  const note = "dBFS: RMS, shaded up to the peak";
  const keys = series.map(({ name }, i): Key => [name, seriesColour(theme, i)]);
  return group(
    label(note, [area.x + area.width, TOP / 2], { fill: theme.muted, anchor: "end" }),
    legend(keys, { ...area, y: TOP / 2, width: area.width - textWidth(note) }, theme),
    xAxis(area, { scale: x, show: showClock }, theme),
    yAxis(area, { scale: y }, theme),
    curves,
  );
}

function draw(levels: Levels, canvas: Canvas): Markup {
  if (levels.series.length === 0) return drawMeters(levels, canvas);
  if (levels.meters.length === 0) return drawSeries(levels, canvas);
  const half = { ...canvas, height: canvas.height / 2 };
  return group(drawSeries(levels, half), shifted(0, half.height, drawMeters(levels, half)));
}

function height({ meters, series }: Levels, width: number): number {
  if (series.length === 0) return TOP + meters.length * ROW.most + BOTTOM;
  return meters.length === 0 ? width / 2.5 : width / 1.5;
}

function caption({ only, meters, series }: Levels): Caption {
  if (!only) {
    const title = meters.length === 0 ? "Level over time" : "Levels";
    return { title, facts: [["recordings", meters.length + series.length]] };
  }
  const stated = (db: number | null | undefined, unit: string): string | undefined =>
    typeof db === "number" ? `${showDb(db)} ${unit}` : undefined;
  return {
    title: only.name ?? "Level",
    facts: [
      ["length", showClock(only.frames / only.sampleRate)],
      ["crest factor", only.crest ?? undefined],
      ["loudness", stated(only.lufs, "LUFS")],
      ["true peak", stated(only.truePeakDb, "dBTP")],
    ],
  };
}

export const levelView = defineView({
  schema: levelSchema,
  gathers: true,
  scrolls: true,
  prepare,
  caption,
  height,
  draw,
});
