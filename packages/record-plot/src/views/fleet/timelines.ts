import { timeText } from "@karakuri/core/records/fleet-wording";
import { ticks } from "d3-array";
import { scaleLinear, scaleUtc } from "d3-scale";
import { type Axis, MARGIN, noteOfRest, rowsThatFit, type Scale, xAxis } from "../../drawing/chart.ts";
import { type Key, legend } from "../../drawing/legend.ts";
import { group, type Markup, shifted, tooltip } from "../../drawing/markup.ts";
import { tellApart } from "../../drawing/names.ts";
import { extent, rectangle } from "../../drawing/shapes.ts";
import { BOLD, label, TEXT_SIZE, textWidth, wrap } from "../../drawing/text.ts";
import { inkOn, mix, seriesColour, THEMES, type Theme } from "../../drawing/theme.ts";
import type { Canvas } from "../../view.ts";
import type { Plan, Route } from "./plan.ts";

const BAR = { height: 18, size: 11, leastWidth: 3 };
const LINE = 20;
const AXIS_HEIGHT = 30;
const PADDING = 8;
const TICK_SPACING = 80;
const SUMMARY_SIZE = 12;
const MAX_NAME_WIDTH = 130;
/** A vehicle's name and figures stand beside its bar if they take less than this share of the width, or else above. */
const BESIDE_SHARE = 0.42;
const MAX_PROBLEMS = 8;
const DAY_SECONDS = 86_400;

/** The height of a vehicle's row, and how far in its bar begins. */
function rowOf({ routes }: Plan, width: number): { pitch: number; indent: number } {
  const names = extent(routes.map(({ name }) => BOLD * Math.min(textWidth(name), MAX_NAME_WIDTH)))[1];
  const indent =
    names + extent(routes.map(({ summary }) => textWidth(summary, SUMMARY_SIZE)))[1] + 3 * PADDING;
  const pitch = BAR.height + PADDING;
  return indent < BESIDE_SHARE * width ? { pitch, indent } : { pitch: pitch + LINE, indent: 0 };
}

const pauseColours = (theme: Theme): Record<string, string> => ({
  waiting: mix(theme.muted, theme.paper, 0.75),
  break: theme.muted,
  reload: theme.ink,
});

function keysOf({ routes }: Plan, theme: Theme): Key[] {
  const steps = routes.flatMap((route) => route.steps);
  const used = new Set(steps.flatMap(({ kind, wait }) => (wait > 0 ? [kind, "waiting"] : [kind])));
  return Object.entries(pauseColours(theme)).filter(([kind]) => used.has(kind));
}

function timeAxis(plan: Plan, scale: Scale, width: number): Axis {
  const [from, to] = scale.domain();
  const count = Math.max(2, width / TICK_SPACING);
  if (plan.clock === "none") return { scale, ticks: ticks(from, to, count) };
  const dates = scaleUtc([1000 * from, 1000 * to], []).ticks(Math.min(count, (to - from) / 60));
  const show = (time: number): string => {
    const text = timeText(time, plan);
    // A whole date is too long for a tick, and each vehicle's figures have it.
    return plan.clock === "day" ? text : time % DAY_SECONDS === 0 ? text.slice(5, 10) : text.slice(11);
  };
  return { scale, ticks: dates.map((date) => date.getTime() / 1000), show };
}

/** A line while the vehicle drives, and a block for each stop and pause. Stops have their numbers where they fit. */
function drawBar({ steps }: Route, time: Scale, colour: string, theme: Theme): Markup {
  const span = (from: number, to: number): { x: number; width: number } => ({
    x: time(from),
    width: Math.max(time(to) - time(from), BAR.leastWidth),
  });
  const block = (from: number, to: number, fill: string, text: string): Markup =>
    rectangle({ ...span(from, to), y: 0, height: BAR.height }, { fill, rx: 2 }, tooltip(text));
  const pauses = pauseColours(theme);
  const [first, last] = extent(steps.map(({ departure }) => departure));
  const blocks = steps.map(({ kind, name, arrival, wait, departure, number, detail }) => {
    const { x, width } = span(arrival + wait, departure);
    const fits = number !== undefined && BOLD * textWidth(`${number}`, BAR.size) < width;
    const style = { fill: inkOn(colour), size: BAR.size, bold: true, anchor: "middle" } as const;
    return [
      wait > 0 && block(arrival, arrival + wait, pauses.waiting, `Waiting for ${name}`),
      (number !== undefined || kind in pauses) &&
        block(arrival + wait, departure, pauses[kind] ?? colour, `${name}: ${detail}`),
      fits && label(`${number}`, [x + width / 2, BAR.height / 2], style),
    ];
  });
  return group(
    rectangle({ ...span(first, last), y: BAR.height / 2 - 1.5, height: 3 }, { fill: colour }),
    blocks,
  );
}

function problemLines({ unserved, violations }: Plan, width: number): string[] {
  const all = [...violations, ...unserved.map(({ name, detail }) => `${name} is not served: ${detail}`)];
  const lines = all
    .slice(0, MAX_PROBLEMS)
    .flatMap((text) => wrap(`× ${text}`, width - 2 * MARGIN, TEXT_SIZE, 4));
  return all.length > MAX_PROBLEMS ? [...lines, `and ${all.length - MAX_PROBLEMS} more`] : lines;
}

/** The height of all that stands below the vehicles' rows. */
function footHeight(plan: Plan, width: number): number {
  const keys = keysOf(plan, THEMES.light);
  const keyHeight = keys.length > 0 ? legend(keys, width - 2 * MARGIN, THEMES.light).height : 0;
  return AXIS_HEIGHT + keyHeight + problemLines(plan, width).length * LINE + PADDING;
}

export function timelinesHeight(plan: Plan, width: number): number {
  return PADDING + plan.routes.length * rowOf(plan, width).pitch + footHeight(plan, width);
}

/** Each vehicle's day on one scale of time, and below them what the plan fails to do. */
export function drawTimelines(plan: Plan, { width, height, theme }: Canvas): Markup {
  const { pitch, indent } = rowOf(plan, width);
  const routes = rowsThatFit(plan.routes, height - PADDING - footHeight(plan, width) + 1, pitch);
  const left = MARGIN + indent;
  const restCount = plan.routes.length - routes.length;
  const area = { x: left, y: PADDING, width: width - MARGIN - left, height: routes.length * pitch };
  const times = routes.flatMap(({ steps }) =>
    steps.flatMap(({ arrival, departure }) => [arrival, departure]),
  );
  const time = scaleLinear(extent(times), [area.x, area.x + area.width]).clamp(true);
  const names = tellApart(
    routes.map(({ name }) => name),
    MAX_NAME_WIDTH,
  );
  const rows = routes.map((route, i) => {
    const middle = BAR.height / 2;
    const maxWidth = width - 2 * MARGIN - BOLD * textWidth(names[i]) - PADDING;
    const note = { fill: theme.muted, size: SUMMARY_SIZE, maxWidth, halo: theme.paper };
    return shifted(
      0,
      area.y + i * pitch,
      label(names[i], [MARGIN, middle], { fill: theme.ink, bold: true, halo: theme.paper }),
      label(route.summary, [indent > 0 ? left - 2 * PADDING : width - MARGIN, middle], {
        ...note,
        anchor: "end",
      }),
      shifted(0, indent > 0 ? 0 : LINE, drawBar(route, time, seriesColour(theme, i), theme)),
    );
  });
  const keys = keysOf(plan, theme);
  const key = legend(keys, width - 2 * MARGIN, theme);
  const below = area.y + area.height + AXIS_HEIGHT;
  const keyTop = below + (restCount > 0 ? LINE : 0);
  const problemsTop = keyTop + (keys.length > 0 ? key.height : 0);
  return group(
    routes.length > 0 && xAxis(area, timeAxis(plan, time, area.width), theme),
    rows,
    noteOfRest(restCount, MARGIN, below + LINE / 2, theme),
    key.at(left, keyTop),
    problemLines(plan, width).map((line, i) =>
      label(line, [MARGIN, problemsTop + (i + 0.5) * LINE], { fill: theme.alert }),
    ),
  );
}
