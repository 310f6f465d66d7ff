import { MAX_LABEL_WIDTH } from "../drawing/labels.ts";
import { tellApart } from "../drawing/names.ts";
import type { Pixel } from "../drawing/shapes.ts";
import { seriesColour, type Theme } from "../drawing/theme.ts";
import type { Chart } from "./chart.ts";

/** A stop on a map. */
export interface Pin {
  at: Pixel;
  name: string;
  /** A `start` is always named. A `missed` stop is on no route. */
  kind: "start" | "stop" | "missed";
  /** Its place in its route. */
  number?: number;
  /** The index of its route, if it belongs to just one of several. */
  route?: number;
}

/** What the views of a tour and of a fleet both draw. */
export interface RouteMap {
  chart: Chart;
  pins: Pin[];
  /** Each has its own colour. Without them the one route is shaded from its start to its end. */
  routes?: { name: string; summary: string }[];
  /** What a page's list says of a pin, by its index. */
  describe(pin: number): string;
}

/** A magnification about the canvas's top left corner, and then a shift in pixels. */
export interface Zoom {
  scale: number;
  x: number;
  y: number;
}

/** What the reader of a page has picked out, by index. */
export interface Focus {
  pin?: number;
  route?: number;
}

export function pinColour({ kind, route }: Pick<Pin, "kind" | "route">, theme: Theme): string {
  if (kind === "missed") return theme.alert;
  return route === undefined ? theme.ink : seriesColour(theme, route);
}

/** What stands in a pin: its number, a cross, or D for a depot. */
export function markOf({ kind, number }: Pin): string {
  return kind === "missed" ? "×" : `${number ?? "D"}`;
}

/** A name that is a bare number would be taken for the stop's place in the route. */
export const showName = (name: string): string => (isNumber(name) ? `#${name}` : name);
export const isNumber = (name: string): boolean => /^\d+$/.test(name);

export function labelsOf(pins: Pin[]): string[] {
  return tellApart(
    pins.map(({ name }) => showName(name)),
    MAX_LABEL_WIDTH,
  );
}
