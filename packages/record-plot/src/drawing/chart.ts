import type { ScaleLinear } from "d3-scale";
import { group, type Markup, rounded } from "./markup.ts";
import { type Area, type Size, stroke } from "./shapes.ts";
import { label, showNumber } from "./text.ts";
import type { Theme } from "./theme.ts";

export type Scale = ScaleLinear<number, number>;

export interface Axis {
  scale: Scale;
  /** The default is round values, as many as fit. */
  ticks?: number[];
  show?: (value: number) => string;
}

const TICK_SIZE = 12;
const TICK_SPACING = { x: 90, y: 50 };

/** Upright grid lines across an area, with their values below it. */
export function xAxis(area: Area, { scale, ticks, show = showNumber }: Axis, theme: Theme): Markup {
  return group(
    (ticks ?? scale.ticks(Math.max(2, area.width / TICK_SPACING.x))).map((value) => [
      stroke(`M${rounded(scale(value))} ${rounded(area.y)}v${rounded(area.height)}`, theme.rule, 1),
      label(show(value), [scale(value), area.y + area.height + 14], {
        fill: theme.muted,
        size: TICK_SIZE,
        anchor: "middle",
      }),
    ]),
  );
}

/** Level grid lines across an area, with their values to its left. */
export function yAxis(area: Area, { scale, ticks, show = showNumber }: Axis, theme: Theme): Markup {
  return group(
    (ticks ?? scale.ticks(Math.max(2, area.height / TICK_SPACING.y))).map((value) => [
      stroke(`M${rounded(area.x)} ${rounded(scale(value))}h${rounded(area.width)}`, theme.rule, 1),
      label(show(value), [area.x - 8, scale(value)], { fill: theme.muted, size: TICK_SIZE, anchor: "end" }),
    ]),
  );
}

/** The first items that have room for a row each, less one row for a note of the rest if there are more. */
export function rowsThatFit<Item>(items: Item[], height: number, rowHeight: number): Item[] {
  const room = Math.max(1, Math.floor(height / rowHeight));
  return items.length <= room ? items : items.slice(0, Math.max(1, room - 1));
}

/** Shares out room: those who want little get it all, and the others get equal parts of the rest. */
export function shareOut(wanted: number[], total: number): number[] {
  const granted = [...wanted];
  let room = total;
  for (const [done, i] of [...wanted.keys()].sort((a, b) => wanted[a] - wanted[b]).entries()) {
    granted[i] = Math.min(wanted[i], room / (wanted.length - done));
    room -= granted[i];
  }
  return granted;
}

export function noteOfRest(count: number, x: number, y: number, theme: Theme): Markup {
  return group(count > 0 && label(`and ${showNumber(count)} more`, [x, y], { fill: theme.muted }));
}

/** Whether two panels side by side would be too small to read, as on a phone. */
export const isNarrow = (width: number): boolean => width < 560;

/** Room for two panels within the side margins: side by side, or one above the other if it is narrow. */
export function pairOf({ width, height }: Size): Area[] {
  const [across, down] = isNarrow(width) ? [1, 2] : [2, 1];
  const size = { width: (width - MARGIN) / across - MARGIN, height: height / down };
  return [0, 1].map((i) => ({
    x: MARGIN + (i % across) * (size.width + MARGIN),
    y: (i % down) * size.height,
    ...size,
  }));
}

/** The height that such a pair wants, given the height that one panel wants at a width. */
export function pairHeight(width: number, heightAt: (width: number) => number): number {
  return isNarrow(width) ? 2 * heightAt(width - 2 * MARGIN) : heightAt((width - 3 * MARGIN) / 2);
}

/** The space between a chart and the edge of its canvas. It lines up with the caption. */
export const MARGIN = 28;
