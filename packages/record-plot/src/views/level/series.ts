import type { Level } from "@karakuri/core/records/level";
import { scaleLinear } from "d3-scale";
import { MARGIN, xAxis, yAxis } from "../../drawing/chart.ts";
import { type Key, legend } from "../../drawing/legend.ts";
import { element, group, type Markup } from "../../drawing/markup.ts";
import { extent, type Pixel, polyline, stroke } from "../../drawing/shapes.ts";
import { label, showClock } from "../../drawing/text.ts";
import { seriesColour } from "../../drawing/theme.ts";
import type { Canvas } from "../../view.ts";
import { type Reading, rangeOf, readingOf } from "./reading.ts";

/** A recording that was measured in windows. */
export interface Series {
  name: string;
  windows: (Reading & { start: number; end: number })[];
}

const NOTE_HEIGHT = 22;
const BOTTOM = 44;

export function seriesOf(levels: Level[]): Series[] {
  const series: Series[] = [];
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

export function drawSeries(series: Series[], { width, height, theme }: Canvas): Markup {
  // Past the last colour, a key would not tell one curve from another.
  const keys = series.slice(0, theme.series.length).map(({ name }, i): Key => [name, seriesColour(theme, i)]);
  const key = legend(keys, width - 2 * MARGIN, theme);
  const top = key.height + 2 * NOTE_HEIGHT;
  const area = {
    x: MARGIN + 28,
    y: top,
    width: width - 2 * MARGIN - 38,
    height: Math.max(1, height - top - BOTTOM),
  };
  const all = series.flatMap(({ windows }) => windows);
  const x = scaleLinear(extent(all.flatMap(({ start, end }) => [start, end])), [area.x, area.x + area.width]);
  const y = scaleLinear(rangeOf(all), [area.y + area.height, area.y]).clamp(true);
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
  return group(
    key.at(MARGIN, NOTE_HEIGHT / 2),
    label("dBFS: RMS, shaded up to the peak", [MARGIN, top - NOTE_HEIGHT], { fill: theme.muted }),
    xAxis(area, { scale: x, show: showClock }, theme),
    yAxis(area, { scale: y }, theme),
    curves,
  );
}
