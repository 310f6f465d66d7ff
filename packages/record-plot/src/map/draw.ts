import { tickStep } from "d3-array";
import { LabelPlacer } from "../drawing/labels.ts";
import { element, group, type Markup } from "../drawing/markup.ts";
import type { Area } from "../drawing/shapes.ts";
import { seriesColour } from "../drawing/theme.ts";
import type { Canvas } from "../view.ts";
import { drawGround, drawNotes } from "./ground.ts";
import { drawDots, drawPins, type ShownPin } from "./pins.ts";
import { type Focus, isNumber, type RouteMap, type Zoom } from "./route-map.ts";
import { drawTrack, linesOf } from "./tracks.ts";
import { Viewport } from "./viewport.ts";

/** How a page's reader has left a map. */
export interface MapState {
  zoom?: Zoom;
  focus?: Focus;
  /** What the page's own buttons hide. */
  covered?: Area;
}

/** Where stops stand closer than this many pixels, on average, only some are numbered. */
const NUMBERED_SPACING = 40;
const MILESTONES = 12;
/** With more stops than this in sight, names that are only numbers are left out. */
const MAX_STOPS_WITH_IDS = 30;
const LANES = 3;
const FADED_OPACITY = 0.16;

/** The stops to number in a crowd: the start, the missed, and round numbers along the one route. */
function milestonesOf(pins: ShownPin[], { routes }: RouteMap, { captioned }: Canvas): ShownPin[] {
  const step = routes || !captioned ? Infinity : tickStep(0, pins.length, MILESTONES);
  return pins.filter(({ leads, kind, number = 1 }) => leads || kind === "missed" || number % step === 0);
}

export function drawMap(map: RouteMap, canvas: Canvas, { zoom, focus = {}, covered }: MapState = {}): Markup {
  const { chart, pins, routes } = map;
  const { width, height, theme } = canvas;
  const view = new Viewport(chart, canvas, zoom);
  const isFaded = (route: number | undefined): boolean =>
    focus.route !== undefined && route !== undefined && route !== focus.route;
  const inSight = [...pins.keys()].filter(
    (i) => view.shows(view.pixelOf(pins[i].at)) && !isFaded(pins[i].route),
  );
  const shown = inSight.map((index): ShownPin => {
    const pin = pins[index];
    const leads = pin.kind === "start" || index === focus.pin;
    const isNamed = inSight.length <= MAX_STOPS_WITH_IDS || !isNumber(pin.name);
    return { ...pin, at: view.pixelOf(pin.at), index, leads, isNamed };
  });
  const spacing = Math.sqrt((width * height) / Math.max(shown.length, 1));
  const detailed = spacing >= NUMBERED_SPACING;
  const lineWidth = detailed ? 2.4 : Math.min(Math.max(spacing / 5, 0.7), 1.7);
  const dotRadius = Math.min(spacing / 14, 2.8);

  const placer = new LabelPlacer(canvas);
  const tracks = chart.tracks.map((track, i) => {
    const colours = routes ? [seriesColour(theme, i)] : theme.route;
    if (detailed && !isFaded(i)) for (const line of linesOf(track)) placer.avoid(view.lineOf(line));
    // Routes that share a street, or go both ways along it, keep to lanes.
    const aside = detailed && track.approaches ? (0.5 + (i % LANES)) * lineWidth : 0;
    return drawTrack(
      track,
      { colours, width: lineWidth, hasArrows: detailed && !isFaded(i), aside },
      view,
      theme,
    );
  });
  if (covered) placer.reserve(covered);
  const notes = drawNotes(chart, view, canvas, placer);
  const faded = tracks.filter((_, i) => isFaded(i));
  return group(
    drawGround(chart, view, theme),
    faded.length > 0 && element("g", { opacity: FADED_OPACITY }, faded),
    tracks.filter((_, i) => !isFaded(i)),
    dotRadius > lineWidth * 0.9 && drawDots(shown, dotRadius, theme),
    drawPins(detailed ? shown : milestonesOf(shown, map, canvas), focus.pin, placer, theme),
    notes,
  );
}
