import type { RecordSchema } from "@karakuri/core";
import type { Box } from "@karakuri/voxel";
import type { Assets } from "./assets.ts";
import type { Markup } from "./drawing/markup.ts";
import type { Theme } from "./drawing/theme.ts";
import type { RouteMap } from "./map/route-map.ts";
import type { Marker, Scene } from "./scene/scene.ts";

/**
 * How one type of record is shown. `prepare` runs in Node. The rest runs there for SVG and PNG and in the
 * browser for a page, so a view imports nothing that only one of them has.
 */
export interface View<Record = unknown, Subject = unknown> {
  schema: RecordSchema<Record>;
  /** All records of this type make one figure. Otherwise `prepare` gets one at a time. */
  gathers?: boolean;
  /** Its page needs the 3D renderer. */
  solid?: boolean;
  /** It is a list, which a page shows at its `height`, however tall that is. */
  scrolls?: boolean;
  /** Checks what a schema cannot, and keeps what the figure needs, as plain JSON. */
  prepare(records: Record[], assets: Assets): Subject | Promise<Subject>;
  caption(subject: Subject): Caption;
  /** The height that a picture of this width wants, if the usual shape does not suit it. */
  height?(subject: Subject, width: number): number;
  /** The still picture, as SVG elements. */
  draw(subject: Subject, canvas: Canvas): Markup | Promise<Markup>;
  /** The exact figures behind the picture, which a page offers in its place. */
  figures?(subject: Subject): Table;
  /** Sets up a page's controls. Without it the page shows the still picture. */
  perform?(subject: Subject, stage: Stage): void | Promise<void>;
}

/** Declares a view, inferring the types of its record and subject. */
export function defineView<Record, Subject>(view: View<Record, Subject>): View<Record, Subject> {
  return view;
}

export type Fact = [label: string, value: string | number | undefined];

export interface Caption {
  title: string;
  /** One with no value is left out. */
  facts: Fact[];
  /** What went wrong, if the record tells of a fault. */
  alert?: string;
}

export interface Canvas {
  width: number;
  height: number;
  theme: Theme;
  /** False for a bare picture, which leaves out notes as well as the caption. */
  captioned: boolean;
  /** The moment of an animation to draw. Each view has its own default. */
  step?: number;
}

export interface Table {
  columns: { heading: string; numeric?: boolean }[];
  rows: { cells: string[]; alert?: boolean }[];
}

/** A drawing in a page. */
export interface Panel {
  draw(canvas: Canvas): Markup | Promise<Markup>;
  /** With this, a drawing that wants more room than there is gets it, and scrolls. */
  height?(width: number): number;
}

export interface Timeline {
  steps: number;
  /** Shows a moment, which may lie between two steps, and describes it. */
  seek(time: number): Fact[];
}

/** A scene in the 3D renderer. */
export interface Space {
  /** Says that the scene's `matter` has changed within a box. */
  touch(box: Box): void;
  setMarkers(markers: Marker[]): void;
}

/** What a page offers a view. */
export interface Stage {
  /** Shows a drawing, again whenever the page changes size. Returns a function that asks for it anew. */
  drawing(panel: Panel): () => void;
  /** Shows a map that can be dragged and magnified, with a list of its stops, and any drawing below it. */
  map(map: RouteMap, below?: Panel): void;
  /** Shows a scene that can be turned and cut, and whose cables can be picked out. */
  space(scene: Scene): Space;
  table(table: Table): void;
  /** Adds play, pause, a scrubber and a choice of speed. */
  timeline(timeline: Timeline): void;
}
